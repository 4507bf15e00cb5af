import type { Section } from './shell/section.js';

/** The navigation, in order. A section also gets the paths below its own. */
export const SECTIONS: Section[] = [];
