import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Style } from '#core';
import { outliveRejections } from '../failure.ts';
import { addSettings } from '../settings.ts';

type Flags = { port?: number; browser: boolean; seed?: string; style?: Style };

function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number up to 65535, or 0 for any that is free.');
}

async function run(path: string, { port, browser, seed, style }: Flags): Promise<void> {
  const [{ play }, { configuredModel }, { watchScenario }, { writeTest }] = await Promise.all([
    import('#playground'),
    import('../model.ts'),
    import('./source.ts'),
    import('./write-test.ts'),
  ]);
  outliveRejections();
  process.exitCode = await play({
    source: watchScenario(path),
    model: configuredModel(),
    page: browser ? { port, writeTest } : undefined,
    seed: seed && /^\d{1,15}$/.test(seed) ? Number(seed) : seed,
    style,
  });
}

export function addPlay(program: Command): void {
  const styles: Style[] = ['companion', 'roleplay', 'storytelling', 'assistant'];
  const command = program
    .command('play')
    .description('play without Discord, in the terminal and in a browser, reloading on save')
    .argument('<scenario>', 'a scenario module, its folder, or a character card')
    .option('--port <number>', "the page's port (default: 7420, or any that is free)", readPort)
    .option('--no-browser', 'serve no page')
    .option('--seed <seed>', 'fix the dice')
    .addOption(new Option('--style <style>', "in place of the scenario's").choices(styles))
    .action(run);
  addSettings(command, 'replyModel', 'inferenceModel');
}
