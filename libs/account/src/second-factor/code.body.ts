import { Field, is } from '#http';
import { ApiError } from '#kernel';

export class SecondFactorCode {
  @Field(is.code) code!: string;
}

export function invalidCode(status: 400 | 401): ApiError {
  return new ApiError(
    status,
    'Mfa.InvalidCode',
    'The code is wrong or used, or too many wrong ones have been entered.',
  );
}
