import { isPasswordHash } from '#account';
import { Field, is, Optional, Strict } from '#http';

const passwordHash = is.textThat(
  'an argon2 hash in PHC format, needing at most 256 MiB,',
  512,
  isPasswordHash,
);

@Strict()
export class NewUserBody {
  @Field(is.email) email!: string;
  @Optional(is.uuid) id?: string;
  @Optional(is.userName) userName?: string;
  @Optional(is.personName) firstName?: string;
  @Optional(is.personName) lastName?: string;
  @Optional(is.newPassword) password?: string;
  @Optional(passwordHash) passwordHash?: string;
  @Optional(is.boolean) emailVerified?: boolean;
  @Optional(is.listOf(is.role)) roles?: string[];
  @Optional(is.boolean) isAdmin?: boolean;
}
