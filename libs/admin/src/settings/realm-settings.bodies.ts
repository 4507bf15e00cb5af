import { is, nested, Resettable, Strict } from '#http';

const passkeyOrigin = is.textThat(
  'an origin, or android:apk-key-hash: and a hash,',
  300,
  (text) => is.origin.accepts(text) || /^android:apk-key-hash:[\w-]+$/.test(text),
);

class TogglePatch {
  @Resettable(is.boolean) enabled?: boolean | null;
}

class SelfRegistrationPatch extends TogglePatch {
  @Resettable(is.listOf(is.hostName, 1000)) allowedDomains?: string[] | null;
}

class PasskeysPatch {
  @Resettable(is.hostName) rpId?: string | null;
  @Resettable(is.listOf(passkeyOrigin)) origins?: string[] | null;
}

class BrandingPatch {
  @Resettable(is.displayName) name?: string | null;
}

@Strict()
export class RealmSettingsPatch {
  @Resettable(is.object) authRateLimits?: object | null;
  @Resettable(nested(SelfRegistrationPatch)) selfRegistration?: SelfRegistrationPatch | null;
  @Resettable(nested(TogglePatch)) nativeGrants?: TogglePatch | null;
  @Resettable(nested(TogglePatch)) dcr?: TogglePatch | null;
  @Resettable(nested(PasskeysPatch)) passkeys?: PasskeysPatch | null;
  @Resettable(nested(BrandingPatch)) branding?: BrandingPatch | null;
}
