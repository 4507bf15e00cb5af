export { AccountModule, accountSchema } from './account.module.js';
export { Installation } from './installation/installation.js';
export { isPasswordHash, PasswordHasher } from './password/password-hasher.js';
export { AccessGuard } from './sessions/access.guard.js';
export { Sessions } from './sessions/sessions.js';
export { type Profile, toProfile, User } from './users/user.entity.js';
export { Users } from './users/users.js';
