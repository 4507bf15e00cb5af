import { Field, is, Optional } from '#http';

export class CodeRequest {
  @Field(is.email) email!: string;
  @Optional(is.personName) firstName?: string;
  @Optional(is.personName) lastName?: string;
}

export class CodeLogin {
  @Field(is.email) email!: string;
  @Field(is.code) code!: string;
  @Optional(is.boolean) rememberMe?: boolean;
}
