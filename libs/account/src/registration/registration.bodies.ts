import { Field, is, Optional } from '#http';

export class SignUpRequest {
  @Field(is.email) email!: string;
  @Field(is.newPassword) password!: string;
  @Optional(is.userNameBesideEmail) userName?: string;
  @Optional(is.personName) firstName?: string;
  @Optional(is.personName) lastName?: string;
}

export class SignUpProof {
  @Field(is.token) token!: string;
  @Optional(is.newPassword) password?: string;
  @Optional(is.userName) userName?: string;
}
