import { Command } from 'commander';
import { reportFailure } from './failure.ts';
import { addPlay } from './play/command.ts';
import { readEnvFile } from './settings.ts';

// Each command imports its code when it runs, so that start-up is quick.
function createProgram(): Command {
  const program = new Command('stageflag').description('Roleplay games with real rules, for Discord.');
  addPlay(program);
  return program;
}

/** Runs one command line, and ends the process even if a scenario left a timer or a socket open. */
export async function run(args: string[]): Promise<void> {
  try {
    readEnvFile();
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = reportFailure(error);
  }
  process.stdout.write('', () => process.exit());
}
