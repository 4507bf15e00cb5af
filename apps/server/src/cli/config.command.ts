import { writeFile } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import type { Applied, Change } from '#admin';
import { describeError } from '#kernel';
import { withAdminApi } from './admin-api.js';
import { CommandFailure } from './failure.js';
import { type CommonOptions, print, printable, realmCommand } from './output.js';
import { readSmallFile } from './read-file.js';

export function addConfigCommands(program: Command): void {
  const config = program.command('config').description("Export and apply a realm's manifest.");
  realmCommand(config, 'export', 'Print the manifest, or write it to a file. It holds no secrets.')
    .argument('[file]', 'where to write it')
    .addOption(
      new Option('--format <format>', "by default JSON, or what the file's name says").choices([
        'json',
        'yaml',
      ]),
    )
    .action(exportManifest);
  realmCommand(
    config,
    'apply',
    'Apply a manifest, wholly or not at all. What it does not name stays as it is.',
  )
    .argument('<file>', 'JSON or YAML; - is standard input')
    .option('--dry-run', 'show the difference, and change nothing')
    .action(applyManifest);
}

async function exportManifest(
  file: string | undefined,
  options: CommonOptions & { format?: string },
): Promise<void> {
  const manifest = await withAdminApi(options, (api) => api.call<object>('GET', 'realm-config/export'));
  const isYaml = (options.format ?? (/\.ya?ml$/i.test(file ?? '') ? 'yaml' : 'json')) === 'yaml';
  const text = isYaml ? (await import('yaml')).stringify(manifest) : `${JSON.stringify(manifest, null, 2)}\n`;
  if (file === undefined || file === '-') return void process.stdout.write(text);
  await writeFile(file, text).catch((error: unknown) => {
    throw new CommandFailure(`Cannot write ${file}: ${describeError(error)}`);
  });
}

async function applyManifest(file: string, options: CommonOptions & { dryRun?: boolean }): Promise<void> {
  const bytes = await readSmallFile(file);
  const path = `realm-config/apply?dryRun=${String(options.dryRun === true)}`;
  const applied = await withAdminApi(options, (api) => api.call<Applied>('POST', path, bytes));
  const { changes, clientSecrets, warnings, dryRun } = applied;
  const count = `${changes.length} ${changes.length === 1 ? 'change' : 'changes'}`;
  const summary = dryRun ? `${count} would be made. Nothing has been changed.` : `${count} made.`;
  print(options, applied, () =>
    [
      ...changes.map(describeChange),
      changes.length === 0 ? 'No changes.' : summary,
      ...Object.entries(clientSecrets).map(
        ([clientId, secret]) => `The secret of ${clientId}, shown only now: ${secret}`,
      ),
      ...warnings.map((warning) => `Warning: ${warning}`),
    ]
      .map(printable)
      .join('\n'),
  );
}

function describeChange({ action, path, from, to }: Change): string {
  if (action === 'add') return `+ ${path}: ${JSON.stringify(to)}`;
  if (action === 'remove') return `- ${path}: ${JSON.stringify(from)}`;
  return to === undefined ? `~ ${path}` : `~ ${path}: ${JSON.stringify(from)} -> ${JSON.stringify(to)}`;
}
