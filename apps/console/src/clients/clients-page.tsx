import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { CollectionPage } from '../collections/collection-page.js';
import type { Collection } from '../collections/collection.js';
import { useSession } from '../shell/session.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Copyable } from '../ui/copyable.js';
import { Badge } from '../ui/feedback.js';
import { Card } from '../ui/layout.js';
import { Tags } from '../ui/tags.js';
import { capitalised } from '../ui/words.js';
import { CLIENT_GROUPS, GRANTS, NEW_CLIENT, TRUSTED_FORWARDER } from './client-fields.js';
import { showSecrets } from './new-secrets.js';

interface Client {
  clientId: string;
  clientType: 'public' | 'confidential';
  displayName: string;
  allowedGrantTypes: string[];
  capabilities: string[];
  selfRegistered: boolean;
}

const PATH = 'oauth/clients';

async function postForSecret(path: string, body?: object): Promise<Client> {
  const { client, clientSecret } = await api.post<{ client: Client; clientSecret?: string }>(path, body);
  if (clientSecret) showSecrets({ [client.clientId]: clientSecret });
  return client;
}

const CLIENTS: Collection<Client> = {
  href: '/clients',
  path: PATH,
  title: 'Clients',
  noun: 'client',
  icon: 'key',
  description: 'The apps and services that get tokens by OAuth 2 and OpenID Connect.',
  idOf: ({ clientId }) => clientId,
  nameOf: ({ displayName }) => displayName,
  captionOf: ({ clientId }) => clientId,
  badgesOf: ({ capabilities, selfRegistered }) => (
    <>
      {capabilities.includes(TRUSTED_FORWARDER) && <Badge tone="info">Forwarder</Badge>}
      {selfRegistered && <Badge tone="warning">Self-registered</Badge>}
    </>
  ),
  columns: [
    { header: 'Type', cell: ({ clientType }) => capitalised(clientType) },
    {
      header: 'Grants',
      cell: ({ allowedGrantTypes }) => (
        <Tags
          values={GRANTS.filter(({ value }) => allowedGrantTypes.includes(value)).map(({ label }) => label)}
        />
      ),
    },
  ],
  groups: CLIENT_GROUPS,
  initial: NEW_CLIENT,
  create: (body) => postForSecret(PATH, body),
  tabs: [{ slug: 'credentials', label: 'Credentials', render: (client) => <Credentials client={client} /> }],
  deletion: { consequence: 'Nobody can sign in through it any more, and it gets no further tokens.' },
};

function Credentials({ client: { clientId, clientType } }: { client: Client }): ReactNode {
  const { realm } = useSession();
  const regenerate = clientType === 'confidential' && (
    <ConfirmButton
      label="Regenerate secret"
      question={`Give ${clientId} a new secret?`}
      action={() => postForSecret(`${PATH}/${clientId}/regenerate-secret`)}
      done="Secret regenerated"
    >
      The old secret stops working at once, and so do the tokens that the client got for itself.
    </ConfirmButton>
  );
  return (
    <Card title="Credentials" description="What the client’s own configuration needs." actions={regenerate}>
      <div className="columns">
        <Copyable label="Issuer" value={realm.issuer} />
        <Copyable label="Client ID" value={clientId} />
      </div>
    </Card>
  );
}

export function ClientsPage(): ReactNode {
  return <CollectionPage collection={CLIENTS} />;
}
