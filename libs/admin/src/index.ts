export { AdminModule } from './admin.module.js';
export type { Change } from './manifests/difference.js';
export type { Applied } from './manifests/manifests.js';
export type { PersonExplanation } from './rate-limits/rate-limits.controller.js';
