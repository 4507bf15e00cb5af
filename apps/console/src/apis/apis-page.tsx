import type { ReactNode } from 'react';
import { CollectionPage } from '../collections/collection-page.js';
import type { Collection } from '../collections/collection.js';
import { text, words } from '../forms/controls.js';
import { Tags } from '../ui/tags.js';

interface Api {
  id: string;
  audience: string;
  scopes: string[];
}

const APIS: Collection<Api> = {
  href: '/apis',
  path: 'apis',
  title: 'APIs',
  noun: 'API',
  icon: 'api',
  description: 'Your own services, for which clients can get JWT access tokens.',
  idOf: ({ id }) => id,
  nameOf: ({ audience }) => audience,
  columns: [{ header: 'Scopes', cell: ({ scopes }) => <Tags values={scopes} /> }],
  groups: [
    {
      title: 'General',
      description: 'A client that lists this API names it as the “resource” of a token request.',
      fields: [
        {
          path: 'audience',
          label: 'Audience',
          hint: 'An absolute URI, which becomes the “aud” of its tokens.',
          control: text({ inputMode: 'url', placeholder: 'https://api.example.org' }),
          required: true,
          refusals: ['Api.AudienceTaken'],
        },
        { path: 'scopes', label: 'Scopes', hint: 'With spaces between them.', control: words },
      ],
    },
  ],
  deletion: { consequence: 'Clients get no further tokens for it. Those issued last up to five minutes.' },
};

export function ApisPage(): ReactNode {
  return <CollectionPage collection={APIS} />;
}
