export { Database, type Schema } from './database.js';
export { DatabaseModule } from './database.module.js';
export { isLostRace, isUnavailable, violatedConstraint } from './errors.js';
export { ExpressLane } from './express-lane.js';
export { JobRunner } from './jobs/job-runner.js';
export { Retention, SWEEP_BATCH } from './jobs/retention.js';
export { sqlMigration } from './migrate.js';
export { containing, findPage, type Page, type PageRequest } from './paging.js';
export { Sql } from './sql.js';
