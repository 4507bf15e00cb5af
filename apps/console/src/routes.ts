import { ExplainPage } from './explain/explain-page.js';
import { LimitsPage } from './limits/limits-page.js';
import { OverviewPage } from './overview/overview-page.js';
import type { Section } from './shell/section.js';

/** The navigation, in order. A section also gets the paths below its own. */
export const SECTIONS: Section[] = [
  { path: '/', label: 'Overview', icon: 'chart', page: OverviewPage },
  { path: '/rate-limits', label: 'Rate limits', icon: 'gauge', group: 'Protection', page: LimitsPage },
  { path: '/explain', label: 'Why blocked?', icon: 'search', group: 'Protection', page: ExplainPage },
];
