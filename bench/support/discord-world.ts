// Both stand-ins and the players, in a process of their own, so that the bot's CPU and memory can be measured alone.

import { type Channel, type Person, startDiscord } from '#playground';
import { startMessages } from '../../test/support/messages/server.ts';
import { times } from './figures.ts';
import { prose } from './prose.ts';

export type Addresses = {
  api: string;
  token: string;
  url: string;
  key: string;
  channels: { id: string; serverId: string }[];
};
export type Round = { channels: number; length: number; deltas: number; seconds: number };

/** Per channel, in `Date.now()` milliseconds. `whole` is when the last word showed. */
export type Seen = { id: string; sent: number; firstPost: number; whole: number; requests: number }[];

const CHANNELS = 500;
const PER_SERVER = 10;

const discord = await startDiscord();
const api = await startMessages();
const tables: { channel: Channel; serverId: string; player: Person }[] = times(CHANNELS / PER_SERVER, (server) => {
  const guild = discord.addGuild(`Server ${server}`);
  return times(PER_SERVER, (index) => ({
    channel: guild.addChannel(`table-${index}`),
    serverId: guild.id,
    player: guild.addMember(`Player ${index}`),
  }));
}).flat();
let rounds = 0;

async function play({ channels, length, deltas, seconds }: Round): Promise<Seen> {
  const text = prose(length, ++rounds);
  api.options.script = () => ({ text, deltas, latency: { firstToken: 600, perDelta: (seconds * 1000) / deltas } });
  api.requests.length = 0;
  const from = discord.requests.length;
  const seen = new Map<string, Seen[number]>();
  const stop = discord.onChange((change) => {
    const table = change.type === 'message' && change.message.webhook_id ? seen.get(change.channelId) : undefined;
    if (!table || change.type !== 'message') return;
    table.firstPost ||= Date.now();
    if (change.message.content === text) table.whole ||= Date.now();
  });
  for (const { channel, player } of tables.slice(0, channels)) {
    seen.set(channel.id, { id: channel.id, sent: Date.now(), firstPost: 0, whole: 0, requests: 0 });
    player.say(channel, prose(160, rounds));
  }
  const deadline = Date.now() + 240_000;
  const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
  while ([...seen.values()].some(({ whole }) => !whole) && Date.now() < deadline) await pause(100);
  // Whatever follows the last word counts too.
  await pause(2500);
  stop();
  return [...seen.values()].map((table) => ({ ...table, requests: (discord.requests.length - from) / channels }));
}

process.on('message', async (round: Round) => process.send?.(await play(round)));
process.once('disconnect', () => process.exit());
const channels = tables.map(({ channel, serverId }) => ({ id: channel.id, serverId }));
process.send?.({ api: discord.api, token: discord.token, url: api.url, key: api.key, channels } satisfies Addresses);
