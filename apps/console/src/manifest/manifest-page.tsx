import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { useSession } from '../shell/session.js';
import { Button } from '../ui/button.js';
import { Card, PageHeader } from '../ui/layout.js';
import { toast } from '../ui/toast.js';
import { ManifestImport } from './manifest-import.js';

async function download(name: string): Promise<void> {
  const manifest = await api.get<object>('realm-config/export');
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(manifest, null, 2), '\n'], { type: 'application/json' }),
  );
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function ManifestPage(): ReactNode {
  const { realm } = useSession();
  const exporting = useMutation({ mutationFn: download, onError: ({ message }) => toast(message, 'danger') });
  return (
    <>
      <PageHeader
        title="Manifest"
        description="The realm’s configuration as one file, to keep in version control or take to another deployment."
      />
      <Card
        title="Export"
        description="Settings, applications, APIs, clients and providers. It holds no users and no secrets."
        actions={
          <Button
            icon="download"
            busy={exporting.isPending}
            onClick={() => exporting.mutate(`${realm.slug}.json`)}
          >
            Download
          </Button>
        }
      />
      <ManifestImport />
    </>
  );
}
