import { type Command, Option } from 'commander';
import { lazily } from './lazily.js';
import { realmCommand } from './output.js';

export function addUserCommands(program: Command): void {
  const users = program.command('users').description('Move users in and out.');

  realmCommand(users, 'import', 'Add the users of a file. Those who exist are left as they are.')
    .argument('<file>', 'CSV, JSON or JSON Lines')
    .option('--dry-run', 'check every row, and store nothing')
    .addOption(
      new Option(
        '--email-verified <answer>',
        'whether addresses are verified, where the file does not say',
      ).choices(['yes', 'no']),
    )
    .option('--ignore <columns>', 'leave out these columns, separated by commas')
    .option('--ignore-unknown', 'leave out the columns that mean nothing here')
    .action(lazily(() => import('./users/import.js'), 'importUsers'));

  realmCommand(users, 'export', 'Write all users, with their password hashes.')
    .argument('[file]', 'a new file; without one, standard output')
    .addOption(
      new Option('--format <format>', "default: by the file's extension, else csv").choices([
        'csv',
        'json',
        'jsonl',
      ]),
    )
    .option('--totp-secrets', 'include the secrets of authenticator apps, in the clear')
    .action(lazily(() => import('./users/export.js'), 'exportUsers'));
}
