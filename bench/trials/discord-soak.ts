// Plays waves of turns over 500 channels on SQLite, with the stand-ins in another process and rate limits off. It
// prints the bot's live heap as it goes, and what is left once the channels have been idle. Needs --expose-gc.
// Argument: the number of waves.

import { setTimeout as sleep } from 'node:timers/promises';
import { getHeapSnapshot } from 'node:v8';
import { Client, Options } from 'discord.js';
import { claude, createEngine, defineWorld } from 'stageflag';
import { attach, intents, partials } from 'stageflag/discord';
import type { Addresses } from '../support/discord-world.ts';
import { sqliteStore, startChild } from '../support/rig.ts';

const IDLE_MS = 5 * 60_000 + 15_000;
const waves = Number(process.argv[2] ?? 20);
const { gc } = globalThis;
if (!gc) throw new Error('Run this with node --expose-gc.');

const world = startChild(new URL('discord-soak-world.ts', import.meta.url));
const { api, token, url, key, channels } = await world.next<Addresses>();
const inn = defineWorld({ name: 'inn', roles: { barkeep: { name: 'Mara' } } });
const engine = await createEngine({
  scenarios: [inn.scenario([inn.button({ name: 'knock', label: 'Knock' })])],
  model: claude({ baseURL: url, apiKey: key }),
  store: sqliteStore(),
  budget: false,
  limits: { idleChats: 100 },
});
// By default discord.js keeps 200 messages of each channel for ever. The plugin reads none of them.
const makeCache = Options.cacheWithLimits({ MessageManager: 0 });
const client = new Client({ intents, partials, makeCache, rest: { api, globalRequestsPerSecond: Infinity } });
const plugin = attach(client, engine);
await client.login(token);
await plugin.ready;

async function report(when: string): Promise<void> {
  await plugin.settled();
  gc?.();
  console.log(`${when}: heap ${(process.memoryUsage().heapUsed / 2 ** 20).toFixed(1)} MB`);
}

/** How many live objects there are of each of these classes. */
async function census(names: string[]): Promise<Record<string, number>> {
  const { snapshot, nodes, strings } = JSON.parse(Buffer.concat(await getHeapSnapshot().toArray()).toString());
  const objects = snapshot.meta.node_types[0].indexOf('object');
  const counts = new Map(names.map((name) => [name, 0]));
  for (let at = 0; at < nodes.length; at += snapshot.meta.node_fields.length) {
    const name = strings[nodes[at + 1]];
    if (nodes[at] === objects && counts.has(name)) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return Object.fromEntries(counts);
}

await report('logged in');
for (const { id, serverId } of channels) await engine.start(id, 'inn', { origin: { serverId, channelId: id } });
let refusals = 0;
for (let wave = 1; wave <= waves; wave++) {
  refusals = await world.ask<number>({});
  if (wave === 1 || wave % 4 === 0) await report(`${wave * channels.length} turns`);
}
await sleep(IDLE_MS);
await report('five idle minutes later');
const { turnsRunning, inputsWaiting, timersPending, chatsInMemory } = engine.stats();
const left = await census(['Scene', 'ChannelWebhooks', 'Drafts', 'Answer', 'Timeout']);
console.log({ refusals, turnsRunning, inputsWaiting, timersPending, chatsInMemory, ...left });
await plugin.close();
await engine.close();
await client.destroy();
world.stop();
if (refusals || left.Scene || left.ChannelWebhooks) process.exitCode = 1;
