import { Field, type FieldType, is, nested, Optional, Strict } from '#http';

const hosts = is.listOf(is.hostName);
const domains: FieldType = {
  ...hosts,
  expected: `${hosts.expected}, and not empty`,
  accepts: (value) => hosts.accepts(value) && (value as string[]).length > 0,
};

@Strict()
export class InitialAdmin {
  @Field(is.email) email!: string;
}

@Strict()
export class NewRealm {
  @Field(is.slug) slug!: string;
  @Optional(is.displayName) displayName?: string;
  @Field(domains) domains!: string[];
  @Field(nested(InitialAdmin)) initialAdmin!: InitialAdmin;
}

@Strict()
export class RealmPatch {
  @Optional(is.displayName) displayName?: string;
  @Optional(domains) domains?: string[];
  @Optional(is.boolean) disabled?: boolean;
}
