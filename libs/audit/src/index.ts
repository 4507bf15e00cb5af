export { AuditModule, auditSchema } from './audit.module.js';
export type { AuthEvent, AuthLogItem } from './auth-event.js';
export { AuthLog, type AuthLogFilter } from './auth-log.js';
