import { claude, hasCode, type Scenario, StageflagError } from '#core';
import { requireToken } from '../discord.ts';
import { outliveRejections, reportFailure } from '../failure.ts';
import { loadScenario, readScenario } from '../load.ts';
import { modelOptions, requireModel } from '../model.ts';
import { setting } from '../settings.ts';
import { runBot } from './bot.ts';
import { configuredBudget } from './budget.ts';
import { FOR_GOOD, runShards } from './shards.ts';
import { isShard, stopSignal } from './stop.ts';

/** `stageflag start`. It resolves once the bot has stopped. */
export async function start(paths: string[], { shards = 1 }: { shards?: number }): Promise<void> {
  const token = requireToken();
  const budget = configuredBudget();
  if (shards > 1) requireRedis(shards);
  const scenarios: Scenario[] = [];
  // A shard's manager has warned of the cards and tried the key already.
  for (const path of paths) scenarios.push(isShard() ? (await readScenario(path)).scenario : await loadScenario(path));
  if (!isShard()) await requireModel();

  const stop = stopSignal();
  if (!isShard()) stop.addEventListener('abort', () => console.log('Stopping, once the running turns are over.'));
  if (shards > 1) {
    process.exitCode = (await runShards(token, paths, shards, stop)) ? 0 : 1;
    return;
  }
  outliveRejections();
  try {
    await runBot(token, { scenarios, model: claude(modelOptions()), budget }, stop);
  } catch (error) {
    if (!isShard() || !hasCode(error, 'bad_token', 'missing_intent', 'gateway_closed')) throw error;
    reportFailure(error);
    process.exitCode = FOR_GOOD;
  }
}

function requireRedis(shards: number): void {
  if (/^rediss?:\/\//.test(setting('STAGEFLAG_STORE') ?? '')) return;
  throw new StageflagError(
    'bad_store',
    `${shards} shards need a store that they can share. Set STAGEFLAG_STORE to redis://host:6379 and run ` +
      '"npm install @keyv/redis@5", or leave out --shards.',
  );
}
