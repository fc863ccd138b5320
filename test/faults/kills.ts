import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { createEngine, type Entry, openStore } from 'stageflag';
import { actor } from '../campaigns/actor.ts';
import inn from '../campaigns/inn.ts';
import { startMessages } from '../support/messages/server.ts';
import type { Report } from './victim.ts';

const CHATS = ['north', 'south', 'east'];
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** The bot as one file, since it is started so many times. It stays where it can find SQLite's addon. */
function bundleVictim(): { folder: string; script: string } {
  const cache = here('../../node_modules/.cache');
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, 'kills-'));
  const script = join(folder, 'victim.mjs');
  const options = { bundle: true, conditions: ['stageflag-source'], external: ['undici', 'libsql', '@keyv/redis'] };
  buildSync({ ...options, entryPoints: [here('victim.ts')], outfile: script, platform: 'node', format: 'esm' });
  return { folder, script };
}

/** Kills the bot up to 3 ms after its n-th report, so that the point does not depend on the machine's speed. */
async function liveAndDie(args: string[], lastReport: number): Promise<Report[]> {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const exit = once(child, 'exit');
  const reports: Report[] = [];
  for await (const line of createInterface(child.stdout)) {
    if (reports.push(JSON.parse(line)) === lastReport) setTimeout(() => child.kill('SIGKILL'), lastReport % 4);
  }
  const [code, signal] = await exit;
  return signal === 'SIGKILL' ? reports : [...reports, { type: 'error', id: `The bot exited with ${code}.` }];
}

const repeats = (items: string[]) => items.length - new Set(items).size;

async function audit(url: string, reports: Report[]) {
  const store = openStore(url);
  const engine = await createEngine({ scenarios: [inn], model: actor().model, store, budget: false });
  const entries: Entry[] = [];
  const facts: string[] = [];
  let effectsAmiss = 0;
  for (const id of CHATS) {
    const chat = await engine.open(id);
    if (!chat) throw new Error(`The chat ${id} is gone.`);
    await chat.retry({ cutOnly: true });
    await chat.settled();
    const transcript = await chat.transcript();
    const variables = (await chat.snapshot()).variables as { heard: number; rolls: number[]; facts: string[] };
    const rolls = transcript.filter((entry) => entry.kind === 'call' && entry.name === 'roll');
    effectsAmiss += Math.abs(variables.heard - transcript.filter(({ kind }) => kind === 'player').length);
    effectsAmiss += Number(`${variables.rolls}` !== `${rolls.slice(-10).map(({ text }) => text)}`);
    entries.push(...transcript);
    facts.push(...variables.facts);
  }
  await engine.close();
  await store.disconnect();

  const ids = (type: Report['type']) => reports.filter((report) => report.type === type).map(({ id }) => id);
  const inputs = [...facts, ...entries.flatMap((entry) => (entry.kind === 'player' && entry.messageId) || [])];
  const kept = new Set([...inputs, ...entries.map(({ id }) => id)]);
  return {
    acknowledged: ids('accepted').length,
    shown: ids('shown').length,
    resumed: ids('resumed').length,
    externalCalls: ids('mailed').length,
    outcomeUnknown: entries.filter((entry) => entry.kind === 'call' && entry.status === 'unknown').length,
    faults: {
      errors: ids('error'),
      lost: [...ids('accepted'), ...ids('shown'), ...ids('mailed')].filter((id) => !kept.has(id)).length,
      doubled: repeats(inputs) + repeats(ids('shown')) + repeats(ids('mailed')),
      effectsAmiss,
    },
  };
}

/** Plays three chats on one SQLite file with `claude()`, kills the process `kills` times, and audits the store. */
export async function killTrial(kills: number) {
  const { folder, script } = bundleVictim();
  const api = await startMessages();
  api.options.script = ({ kind, tools, results }) => {
    api.requests.length = 0;
    if (kind === 'inference' || results.length > 0 || tools.length === 0) return undefined;
    return { text: 'Let me see.', calls: [{ name: 'roll' }, { name: 'mail' }] };
  };
  const url = `sqlite:${join(folder, 'chats.sqlite')}`;
  const reports: Report[] = [];
  try {
    const points = fc.sample(fc.noBias(fc.integer({ min: 1, max: 90 })), { seed: 9, numRuns: kills });
    for (const [life, point] of points.entries()) {
      reports.push(...(await liveAndDie([script, url, api.url, api.key, String(life), ...CHATS], point)));
    }
    return { kills, ...(await audit(url, reports)) };
  } finally {
    await api.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
