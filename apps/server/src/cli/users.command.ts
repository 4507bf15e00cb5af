import type { Command } from 'commander';

export function addUserCommands(program: Command): void {
  program.command('users').description('Move users in and out.');
}
