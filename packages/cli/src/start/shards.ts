import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Shard, ShardingManager } from 'discord.js';
import { ownModule } from '../own-package.ts';
import { whenAborted } from './stop.ts';

/** The exit code of a shard that only its operator can mend: EX_CONFIG. */
export const FOR_GOOD = 78;
/** Discord lets a bot identify once in 5 s. */
const STAGGER_MS = 5500;
/** The waits before a shard's restarts. Discord resets the token of a bot that logs in 1,000 times a day. */
const RESTART_SECONDS = [5, 15, 45, 120, 300];
/** A shard that lasts this long has its restarts back. */
const HEALTHY_MS = 60 * 60 * 1000;

/** Runs one process a shard, until `stop` aborts or one is lost. Resolves with whether all ended well. */
export async function runShards(token: string, paths: string[], count: number, stop: AbortSignal): Promise<boolean> {
  const manager = new ShardingManager(ownModule('bin'), {
    token,
    totalShards: count,
    shardArgs: ['start', '--', ...paths],
    execArgv: process.execArgv,
    respawn: false,
  });
  const lost = new AbortController();
  const ending = AbortSignal.any([stop, lost.signal]);
  // Hanging up asks a shard to stop cleanly, also on Windows, where a signal would kill it.
  const hangUp = ({ process: child }: Shard): unknown => child?.connected && child.disconnect();
  void whenAborted(ending).then(() => manager.shards.forEach(hangUp));

  const lives: Promise<boolean>[] = [];
  for (let id = 0; id < count && !ending.aborted; id++) {
    const shard = manager.createShard(id);
    lives.push(supervise(shard, ending).finally(() => lost.abort()));
    // One at a time, so that a mistake which all would meet is reported once.
    await Promise.race([once(shard, 'ready'), whenAborted(ending)]);
    if (id + 1 < count) await pause(STAGGER_MS, ending);
  }
  return (await Promise.all(lives)).every(Boolean);
}

async function supervise(shard: Shard, ending: AbortSignal): Promise<boolean> {
  let wasReady = false;
  shard.once('ready', () => {
    wasReady = true;
  });
  for (let restarts = 0; !ending.aborted; restarts++) {
    const born = performance.now();
    const [code, signal] = await once(await shard.spawn(-1), 'exit');
    // A shard that is still starting has no signal handlers yet.
    if (ending.aborted) return code === 0 || signal === 'SIGINT' || signal === 'SIGTERM';
    if (performance.now() - born > HEALTHY_MS) restarts = 0;
    const seconds = wasReady && code !== FOR_GOOD ? RESTART_SECONDS[restarts] : undefined;
    const next = seconds ? `Restarting it in ${seconds} s.` : 'Stopping all shards.';
    console.error(`stageflag: Shard ${shard.id} ended (${signal ?? `exit code ${code}`}). ${next}`);
    if (!seconds) return false;
    await pause(seconds * 1000, ending);
  }
  return true;
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}
