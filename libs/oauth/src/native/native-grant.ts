import type { CheckedProof, Visit } from '#account';

/** A grant that trades one of the account's proofs for tokens. */
export interface NativeGrant {
  type: string;
  /** Those that it requires. */
  parameters: string[];
  check: (parameters: Readonly<Record<string, string>>, visit: Visit) => Promise<CheckedProof | undefined>;
}
