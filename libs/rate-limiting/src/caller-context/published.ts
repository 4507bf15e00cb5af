import { Attached, type CallerContext } from '#kernel';

/** The caller of each request that has passed its policy. */
export const published = new Attached<CallerContext>();
