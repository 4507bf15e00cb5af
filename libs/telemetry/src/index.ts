export { Readiness } from './health/readiness.js';
export { AccessLog, describeRequest, type LogDestination } from './logging.js';
export { TelemetryModule } from './telemetry.module.js';
