import type { ReactNode } from 'react';
import { CollectionPage } from '../collections/collection-page.js';
import type { Collection } from '../collections/collection.js';
import { checkbox, secret, text, words } from '../forms/controls.js';
import { useSession } from '../shell/session.js';
import { Copyable } from '../ui/copyable.js';

interface Provider {
  id: string;
  slug: string;
  displayName: string;
  issuer: string;
  autoCreateUsers: boolean;
}

const issuer = {
  path: 'issuer',
  label: 'Issuer',
  control: text({ inputMode: 'url', placeholder: 'https://accounts.example.org' }),
};
const clientSecret = { path: 'clientSecret', label: 'Client secret', control: secret, half: true };

const PROVIDERS: Collection<Provider> = {
  href: '/providers',
  path: 'login-providers',
  title: 'Providers',
  noun: 'provider',
  icon: 'link',
  description: 'Other OpenID Connect providers that users can sign in through.',
  idOf: ({ id }) => id,
  nameOf: ({ displayName }) => displayName,
  captionOf: ({ slug }) => slug,
  columns: [
    { header: 'Issuer', cell: (provider) => provider.issuer },
    { header: 'New users', cell: ({ autoCreateUsers }) => (autoCreateUsers ? 'Created' : 'Refused') },
  ],
  initial: { scopes: ['openid', 'profile', 'email'] },
  groups: [
    {
      title: 'General',
      description: 'The name is on its button on the sign-in page.',
      fields: [
        {
          path: 'slug',
          label: 'Slug',
          hint: 'Lower-case letters, digits and hyphens.',
          control: text(),
          required: true,
          half: true,
          refusals: ['LoginProvider.SlugTaken'],
        },
        {
          path: 'displayName',
          label: 'Name',
          control: text({ placeholder: 'Same as the slug' }),
          sameAs: 'slug',
          half: true,
        },
        {
          path: 'autoCreateUsers',
          label: 'Create users at their first sign-in',
          hint: 'The realm’s sign-up settings still apply.',
          control: checkbox,
        },
      ],
    },
    {
      title: 'Connection',
      description: 'Register this realm as a client at the provider, and enter what it gives you.',
      fields: [
        { ...issuer, required: true, only: 'new' },
        {
          ...issuer,
          hint: 'Users’ links to this provider hold only for the issuer that they were made with.',
          only: 'existing',
        },
        { path: 'clientId', label: 'Client ID', control: text(), required: true, half: true },
        { ...clientSecret, required: true, only: 'new' },
        { ...clientSecret, hint: 'Leave it empty to keep the stored one.', only: 'existing' },
        { path: 'scopes', label: 'Scopes', hint: 'With spaces between them.', control: words },
      ],
      preview: () => <RedirectUri />,
    },
  ],
  deletion: { consequence: 'Nobody can sign in through it any more. Its users stay.' },
};

function RedirectUri(): ReactNode {
  const { realm } = useSession();
  return (
    <Copyable
      label="Redirect URI to register there"
      value={`${realm.issuer}/api/account/external-login/finish`}
    />
  );
}

export function ProvidersPage(): ReactNode {
  return <CollectionPage collection={PROVIDERS} />;
}
