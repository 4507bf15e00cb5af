import { type Json, post, Refusal } from './api.js';

export function canUsePasskeys(): boolean {
  return 'PublicKeyCredential' in window && 'parseRequestOptionsFromJSON' in PublicKeyCredential;
}

/** Waits until a passkey is picked from the browser's autofill, and gives the body to send to the sign-in route. */
export async function suggestedPasskey(action: string, signal: AbortSignal): Promise<Json | undefined> {
  if (!(await PublicKeyCredential.isConditionalMediationAvailable())) return undefined;
  const options: unknown = await post(`${action}-options`);
  const publicKey = PublicKeyCredential.parseRequestOptionsFromJSON(
    options as PublicKeyCredentialRequestOptionsJSON,
  );
  const credential = await navigator.credentials.get({ publicKey, mediation: 'conditional', signal });
  return credential instanceof PublicKeyCredential ? { ...credential.toJSON() } : undefined;
}

/** Runs the ceremony that belongs to a passkey route, and gives the body to send to it. */
export async function passkeyBody(action: string): Promise<Json> {
  if (!canUsePasskeys()) throw new Refusal('This browser cannot use passkeys.');
  const options: unknown = await post(`${action}-options`, {});
  const ceremony = action.endsWith('/register')
    ? navigator.credentials.create({
        publicKey: PublicKeyCredential.parseCreationOptionsFromJSON(
          options as PublicKeyCredentialCreationOptionsJSON,
        ),
      })
    : navigator.credentials.get({
        publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(
          options as PublicKeyCredentialRequestOptionsJSON,
        ),
      });
  const credential = await ceremony.catch((error: unknown) => {
    if (error instanceof DOMException && error.name === 'InvalidStateError')
      throw new Refusal('This device already has a passkey for your account.');
    return null;
  });
  if (!(credential instanceof PublicKeyCredential))
    throw new Refusal('No passkey was used. Please try again.');
  return { ...credential.toJSON() };
}
