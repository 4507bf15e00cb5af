import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.js';
import { showSecrets } from '../clients/new-secrets.js';
import { Button } from '../ui/button.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { useDraft } from '../ui/drafts.js';
import { ErrorNotice } from '../ui/feedback.js';
import { TextArea } from '../ui/fields.js';
import { FileButton } from '../ui/file-button.js';
import { Icon } from '../ui/icon.js';
import { Card } from '../ui/layout.js';
import { toast } from '../ui/toast.js';
import { counted } from '../ui/words.js';
import { type Applied, Difference } from './difference.js';

/** A file goes as its bytes, since the server knows more encodings than a text area. */
type Source = string | File;

function apply(source: Source, dryRun: boolean): Promise<Applied> {
  return api.post(
    `realm-config/apply?dryRun=${String(dryRun)}`,
    new Blob([source], { type: 'application/yaml' }),
  );
}

export function ManifestImport(): ReactNode {
  const [text = '', setText] = useDraft<string>('manifest');
  const [file, setFile] = useState<File>();
  const [outcome, setOutcome] = useState<Applied>();
  const source = file ?? text;
  const dryRun = useMutation({
    mutationFn: (tried: Source) => apply(tried, true),
    onMutate: () => setOutcome(undefined),
  });
  // Only what has been previewed can be applied.
  const { data: preview, error } = dryRun.variables === source ? dryRun : { data: undefined, error: null };

  /** A copy, so that what is applied is what was previewed, whatever happens to the file. */
  function choose(chosen: File): void {
    chosen.arrayBuffer().then(
      (bytes) => setFile(new File([bytes], chosen.name)),
      () => toast(`${chosen.name} could not be read.`, 'danger'),
    );
  }

  async function applyForReal(): Promise<void> {
    const applied = await apply(source, false);
    showSecrets(applied.clientSecrets);
    setOutcome(applied);
    if (file) setFile(undefined);
    else setText(undefined);
    dryRun.reset();
  }

  const footer = (
    <>
      <FileButton accept=".json,.yaml,.yml" onChoose={choose}>
        Choose a file
      </FileButton>
      <Button
        variant="primary"
        disabled={!source}
        busy={dryRun.isPending}
        onClick={() => dryRun.mutate(source)}
      >
        Preview changes
      </Button>
    </>
  );
  return (
    <>
      <Card
        title="Import"
        description="It is applied wholly or not at all, and deletes no entry. You see the difference first."
        footer={footer}
      >
        {file ? (
          <>
            <div className="row chosen-file">
              <Icon name="file" />
              <strong>{file.name}</strong>
              <Button
                variant="ghost"
                small
                icon="close"
                aria-label="Remove the file"
                onClick={() => setFile(undefined)}
              />
            </div>
            <ErrorNotice error={error} />
          </>
        ) : (
          <TextArea
            label="Manifest as JSON or YAML"
            className="manifest"
            placeholder={'apps:\n  - slug: shop\n    domains: [shop.example.org]'}
            value={text}
            error={error?.message}
            onChange={(typed) => setText(typed || undefined)}
          />
        )}
      </Card>
      <div aria-live="polite">
        {preview && <Preview preview={preview} onApply={applyForReal} />}
        {outcome && (
          <Card title={`${counted(outcome.changes.length, 'change')} made`}>
            <Difference applied={outcome} />
          </Card>
        )}
      </div>
    </>
  );
}

function Preview({ preview, onApply }: { preview: Applied; onApply: () => Promise<void> }): ReactNode {
  const changes = counted(preview.changes.length, 'change');
  const isNeeded = preview.changes.length > 0;
  const button = (
    <ConfirmButton
      label="Apply"
      variant="primary"
      question={`Make ${changes}?`}
      action={onApply}
      done="Manifest applied"
    >
      They take effect at once. To be able to go back, export the current manifest first.
    </ConfirmButton>
  );
  return (
    <Card
      title={isNeeded ? `${changes} would be made` : 'Nothing would change'}
      description={isNeeded ? 'Nothing has been changed yet.' : 'The realm already matches this manifest.'}
      actions={isNeeded && button}
    >
      {(isNeeded || preview.warnings.length > 0) && <Difference applied={preview} />}
    </Card>
  );
}
