import { once } from 'node:events';
import { Client, Events } from 'discord.js';
import { fold, type Member, StageflagError } from '#core';
import { intents, partials } from '#discord-adapter';
import type { Discord } from '../discord/discord.ts';
import type { Channel, Person } from '../discord/driver.ts';
import { startDiscord } from '../discord/start.ts';

const LONGEST_NAME = 32;

type Seat = { person: Person; gameMaster: boolean };

/** One channel on the local Discord, with the bot logged in and the people whom the author can be. */
export type Table = {
  discord: Discord;
  client: Client;
  channel: Channel;
  seats: readonly Seat[];
  /** Who the author is now. */
  me(): Seat;
  become(name: string): void;
  close(): Promise<void>;
};

export function memberOf({ person, gameMaster }: Seat): Member {
  return { id: person.id, name: person.name, gameMaster };
}

export async function openTable(): Promise<Table> {
  // The bot shares this process with the scenario's code and its reloads, so Discord's three seconds would be unfair.
  const discord = await startDiscord({ rateLimits: false, acknowledgeMs: 60_000, logSize: 100 });
  const guild = discord.addGuild('Playground');
  const channel = guild.addChannel('stage');
  let me: Seat = { person: guild.addMember('Ana', { permissions: ['ManageChannels'] }), gameMaster: true };
  const seats = [me, { person: guild.addMember('Ben'), gameMaster: false }];
  const client = new Client({ intents, partials, rest: { api: discord.api, globalRequestsPerSecond: Infinity } });
  await Promise.all([once(client, Events.ClientReady), client.login(discord.token)]);

  return {
    discord,
    client,
    channel,
    seats,
    me: () => me,
    become(name: string): void {
      if (!name || name.length > LONGEST_NAME) {
        throw new StageflagError('bad_name', `A name on Discord has 1 to ${LONGEST_NAME} characters.`);
      }
      const known = seats.find(({ person }) => fold(person.name) === fold(name));
      me = known ?? { person: guild.addMember(name), gameMaster: false };
      if (!known) seats.push(me);
    },
    async close(): Promise<void> {
      await client.destroy();
      await discord.close();
    },
  };
}
