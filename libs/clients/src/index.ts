export { readBasicCredentials } from './basic-credentials.js';
export * from './client.js';
export * from './field-types.js';
export { ClientDirectory, type KnownClient } from './client-directory.js';
export { Clients } from './clients.js';
export { ClientsModule, clientsSchema } from './clients.module.js';
