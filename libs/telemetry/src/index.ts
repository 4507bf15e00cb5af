export { Readiness } from './health/readiness.js';
export { describeRequest, type LogDestination } from './logging.js';
export { TelemetryModule } from './telemetry.module.js';
