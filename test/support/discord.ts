import { once } from 'node:events';
import { Client, type ClientOptions, Events, GatewayIntentBits, Partials } from 'discord.js';
import { onTestFinished } from 'vitest';
import { type Channel, type Discord, type DiscordOptions, type Guild, type Person, startDiscord } from '#playground';
import { openApiInspector } from './openapi.ts';

const inspect = process.env.DISCORD_OPENAPI ? openApiInspector(process.env.DISCORD_OPENAPI) : undefined;

/** A local Discord for the running test, with rate limits off unless asked for. */
export async function openDiscord(options: DiscordOptions = {}): Promise<Discord> {
  const discord = await startDiscord({ rateLimits: false, inspect, ...options });
  onTestFinished(() => discord.close());
  return discord;
}

/** A real Client aimed at the local Discord, not yet logged in. It is destroyed when the test ends. */
export function createClient(discord: Discord, options: Partial<ClientOptions> = {}): Client {
  const { Guilds, GuildMessages, MessageContent, DirectMessages } = GatewayIntentBits;
  const client = new Client({
    intents: [Guilds, GuildMessages, MessageContent, DirectMessages],
    partials: [Partials.Channel, Partials.Message],
    ...options,
    // discord.js keeps a global limit of its own, which would slow the tests that turn Discord's off.
    rest: { globalRequestsPerSecond: Infinity, ...options.rest, api: discord.api },
  });
  onTestFinished(() => client.destroy());
  return client;
}

export async function logIn(discord: Discord, client: Client = createClient(discord)): Promise<Client<true>> {
  const [[ready]] = await Promise.all([once(client, Events.ClientReady), client.login(discord.token)]);
  return ready;
}

export interface Table {
  discord: Discord;
  guild: Guild;
  channel: Channel;
  gm: Person;
  player: Person;
  client: Client<true>;
}

/** One guild with a channel, a game master, a player and the bot logged in. */
export async function openTable(options?: DiscordOptions, clientOptions?: Partial<ClientOptions>): Promise<Table> {
  const discord = await openDiscord(options);
  const guild = discord.addGuild('The Inn');
  const channel = guild.addChannel('tavern');
  const gm = guild.addMember('Gwen', { permissions: ['ManageChannels'] });
  const player = guild.addMember('Pip');
  return { discord, guild, channel, gm, player, client: await logIn(discord, createClient(discord, clientOptions)) };
}
