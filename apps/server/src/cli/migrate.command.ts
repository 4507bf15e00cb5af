import type { Command } from 'commander';
import { lazily } from './lazily.js';

export function addMigrateCommand(program: Command): void {
  program
    .command('migrate')
    .description('Bring the database up to this version. `serve` does that too, as it starts.')
    .option('--json', 'print JSON instead of text')
    .action(lazily(() => import('./migrate.js'), 'migrate'));
}
