import { Field, is, Optional } from '#http';
import { UserLink } from '../proofs/user-links.js';

export class NamedUser {
  @Field(is.identifier, { alias: 'email' }) userName!: string;
}

export class PasswordLogin extends NamedUser {
  @Field(is.password) password!: string;
  @Optional(is.boolean) rememberMe?: boolean;
}

export class PasswordReset extends UserLink {
  @Field(is.newPassword) newPassword!: string;
}

export class PasswordChange {
  @Field(is.password) currentPassword!: string;
  @Field(is.newPassword) newPassword!: string;
}
