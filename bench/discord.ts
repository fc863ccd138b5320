import { monitorEventLoopDelay } from 'node:perf_hooks';
import { Client } from 'discord.js';
import { claude, createEngine } from 'stageflag';
import { attach, intents, partials } from 'stageflag/discord';
import type { Addresses, Round, Seen } from './support/discord-world.ts';
import { mean, ms, percentile, printTable, verdict } from './support/figures.ts';
import { sqliteStore, startChild } from './support/rig.ts';
import { makeScene, scenarioOf } from './support/scene.ts';

const REPLY = { length: 1500, deltas: 150, seconds: 10 };

const world = startChild(new URL('support/discord-world.ts', import.meta.url));
const { api, token, url, key, channels } = await world.next<Addresses>();
const engine = await createEngine({
  scenarios: [scenarioOf(makeScene({ timings: [] }))],
  model: claude({ baseURL: url, apiKey: key }),
  store: sqliteStore(),
  limits: { modelCalls: channels.length },
  budget: false,
});
const client = new Client({ intents, partials, rest: { api } });
const plugin = attach(client, engine);
await client.login(token);
await plugin.ready;
for (const { id, serverId } of channels) await engine.start(id, 'bench', { origin: { serverId, channelId: id } });

const firstWords = new Map<string, number>();
engine.subscribe(({ type }, { id }) => void (type === 'text' && !firstWords.has(id) && firstWords.set(id, Date.now())));

type Figures = { seen: Seen; afterWords: number[]; delay: number; megabytes: number };

async function measure(round: Round): Promise<Figures> {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  let peak = 0;
  const sampler = setInterval(() => {
    peak = Math.max(peak, process.memoryUsage.rss());
  }, 200);
  firstWords.clear();
  delays.enable();
  const seen = await world.ask<Seen>(round);
  delays.disable();
  clearInterval(sampler);
  const afterWords = seen.map(({ id, firstPost }) => firstPost - (firstWords.get(id) ?? Number.NaN));
  return { seen, afterWords, delay: delays.percentile(99) / 1e6, megabytes: peak / 2 ** 20 };
}

function row({ seen, delay, megabytes }: Figures): string[] {
  const done = seen.filter(({ whole }) => whole);
  const spread = (waits: number[]): string => `${ms(percentile(waits, 0.5))} / ${ms(percentile(waits, 0.99))}`;
  return [
    `${done.length} of ${seen.length}`,
    spread(done.map(({ sent, firstPost }) => firstPost - sent)),
    spread(done.map(({ sent, whole }) => whole - sent)),
    ms(delay),
    `${megabytes.toFixed(0)} MB`,
  ];
}

// A channel's first reply makes its webhook.
await measure({ channels: 1, length: 100, deltas: 10, seconds: 0.1 });
const one = await measure({ channels: 1, ...REPLY });
await measure({ channels: channels.length, length: 100, deltas: 10, seconds: 0.1 });
const all = await measure({ channels: channels.length, ...REPLY });

const [requests, afterWords] = [mean(one.seen.map((table) => table.requests)), mean(one.afterWords)];
printTable(
  'A reply of 1,500 characters, streamed over 10 s',
  ['Measure', 'stageflag', 'Target'],
  [
    ['Discord requests', String(requests), verdict('at most 12', requests <= 12)],
    ['From the first words to the first post', ms(afterWords), verdict('within 300 ms', afterWords <= 300)],
  ],
);
printTable(
  'Channels streaming that reply at once (600 ms to the first token, rate limits on)',
  [
    'Complete',
    'Message to first post, median / p99',
    'Message to last word, median / p99',
    'Event-loop delay, p99',
    'Peak memory',
  ],
  [row(one), row(all)],
);

await plugin.close();
await engine.close();
await client.destroy();
world.stop();
