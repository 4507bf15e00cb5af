#!/usr/bin/env node
import { Command } from 'commander';
import { StartupError } from '#kernel';
import { VERSION } from './version.js';

const program = new Command('gjallar').description('A self-hosted identity provider.').version(VERSION);

program
  .command('serve')
  .description('Migrate the database, then serve. Settings come from the environment and from .env.')
  .action(async () => {
    const { serve } = await import('./serve.js');
    await serve();
  });

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error);
  process.exit(1);
}
