import { Command, InvalidArgumentError, Option } from 'commander';
import { reportFailure } from './failure.ts';
import { ownManifest } from './own-package.ts';
import { addPlay } from './play/command.ts';
import { addSettings, readEnvFile } from './settings.ts';

const SCENARIO = 'a scenario module, its folder, or a character card';

// Each command imports its code when it runs, so that start-up is quick.
function createProgram(): Command {
  const program = new Command('stageflag')
    .description('Roleplay games with real rules, for Discord.')
    .version(ownManifest().version)
    .showHelpAfterError('Add --help to see how to use it.');

  program
    .command('init')
    .description('make a new project with a scenario and its test')
    .argument('[folder]', 'where to make it', '.')
    .action(async (folder: string) => (await import('./init/init.ts')).init(folder));

  addPlay(program);

  addSettings(program.command('start'), 'store', 'replyModel', 'inferenceModel', 'serverCap', 'totalCap')
    .description('run on Discord')
    .argument('<scenario...>', SCENARIO)
    .option('--shards <count>', 'run this many processes, on a Redis store', parseCount)
    .action(async (paths: string[], options) => (await import('./start/start.ts')).start(paths, options));

  program
    .command('check')
    .description('find mistakes without a model')
    .argument('<scenario>', SCENARIO)
    .option('--json', 'print the report as JSON')
    .addOption(new Option('--graph', 'draw the flags and parts in Mermaid').conflicts('json'))
    .action(async (path: string, options) => (await import('./check.ts')).checkCommand(path, options));

  addSettings(program.command('eval'), 'inferenceModel')
    .description('measure how well a model picks the actions')
    .argument('<scenario>', 'a scenario module, or its folder')
    .argument('<cases>', 'a module that exports defineCases(scenario, [...])')
    .option('--threshold <share>', 'the least accuracy that each layer must reach', parseShare, 0.9)
    .option('--json', 'print the report as JSON')
    .action(async (path: string, cases: string, options) =>
      (await import('./eval/eval.ts')).evalCommand(path, cases, options),
    );

  addSettings(program.command('doctor'), 'store', 'replyModel', 'inferenceModel')
    .description('try the token, intents, permissions, key, models and store')
    .action(async () => (await import('./doctor/doctor.ts')).doctor());

  return program;
}

function parseCount(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number, 1 or more.');
}

function parseShare(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.9.');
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
