// The stand-ins and the players of discord-soak.ts. Each message from the bot's process asks for one wave of turns.

import { startDiscord } from '#playground';
import { startMessages } from '../../test/support/messages/server.ts';
import type { Addresses } from '../support/discord-world.ts';
import { times } from '../support/figures.ts';

const SERVERS = 50;
const PER_SERVER = 10;
const AT_ONCE = 25;

const discord = await startDiscord({ rateLimits: false, acknowledgeMs: 60_000, logSize: 100 });
const api = await startMessages({ script: () => void api.requests.splice(0) });
const seats = times(SERVERS, (server) => {
  const guild = discord.addGuild(`Server ${server}`);
  const player = guild.addMember('Ana');
  return times(PER_SERVER, (index) => ({ guild, player, channel: guild.addChannel(`scene-${index}`) }));
}).flat();

const awaited = new Map<string, () => void>();
discord.onChange((change) => {
  if (change.type === 'message' && change.action === 'create' && change.message.webhook_id)
    awaited.get(change.channelId)?.();
});

/** One turn in each channel: a message and its reply. */
async function wave(): Promise<void> {
  const waiting = [...seats];
  const playInTurn = async (): Promise<void> => {
    for (let seat = waiting.pop(); seat; seat = waiting.pop()) {
      const { player, channel } = seat;
      player.say(channel, 'What is on tonight?');
      await new Promise<void>((resolve) => awaited.set(channel.id, resolve));
    }
  };
  await Promise.all(times(AT_ONCE, playInTurn));
}

process.on('message', () => wave().then(() => process.send?.(discord.refusals.length)));
process.once('disconnect', () => process.exit());
const channels = seats.map(({ guild, channel }) => ({ id: channel.id, serverId: guild.id }));
process.send?.({ api: discord.api, token: discord.token, url: api.url, key: api.key, channels } satisfies Addresses);
