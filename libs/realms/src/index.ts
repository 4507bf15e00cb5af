export { type ApplicationFields, Applications } from './applications.js';
export { brandOf, logoFileOf } from './brand.js';
export { DEFAULT_REALM } from './default-realm.js';
export { Directory } from './directory.js';
export { HostLookup } from './host-lookup.js';
export { DEFAULT_SWITCHES } from './mapping.js';
export { type RealmEntry, RealmRegistry } from './realm-registry.js';
export { type RealmChange, Realms } from './realms.js';
export { RealmsModule, realmsSchema } from './realms.module.js';
