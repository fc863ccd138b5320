import { Client, Events, GatewayCloseCodes, Options } from 'discord.js';
import { createEngine, type EngineOptions, openStore, StageflagError } from '#core';
import { attach, intents, partials } from '#discord-adapter';
import { badToken, discordFailure, inviteLink, missingIntent, restOptions } from '../discord.ts';
import { setting } from '../settings.ts';
import { whenAborted } from './stop.ts';

/** Plays on Discord until `stop` aborts. Throws if Discord hangs up for good, or another process takes the store. */
export async function runBot(token: string, options: EngineOptions, stop: AbortSignal): Promise<void> {
  const url = setting('STAGEFLAG_STORE');
  const store = url ? openStore(url) : undefined;
  const failed = new AbortController();
  const engine = await createEngine({ ...options, store, onLost: (error: Error) => failed.abort(error) });
  // By default discord.js keeps every channel's messages, and with them the text that a player has had erased.
  const makeCache = Options.cacheWithLimits({ ...Options.DefaultMakeCacheSettings, MessageManager: 0 });
  const client = new Client({ intents, partials, makeCache, rest: restOptions() });
  client.on(Events.Error, (err) => engine.logger.error({ err }, 'discord.js reported an error.'));
  // discord.js reconnects by itself, and reports a disconnection only when that cannot help.
  client.once(Events.ShardDisconnect, ({ code }) => failed.abort(closeFailure(code)));
  const plugin = attach(client, engine);
  const ending = AbortSignal.any([stop, failed.signal]);

  async function logIn(): Promise<void> {
    await client.login(token);
    await plugin.ready;
    if (client.isReady() && !ending.aborted) announce(client, options);
  }

  if (!ending.aborted) logIn().catch((cause: unknown) => failed.abort(discordFailure(cause)));
  await whenAborted(ending);
  await engine.stop();
  await plugin.close();
  await engine.close();
  await store?.disconnect();
  await client.destroy();
  if (ending.reason === failed.signal.reason) throw ending.reason;
}

function closeFailure(code: number): StageflagError {
  if (code === GatewayCloseCodes.AuthenticationFailed) return badToken();
  if (code === GatewayCloseCodes.DisallowedIntents) return missingIntent();
  const remedy =
    code === GatewayCloseCodes.ShardingRequired
      ? 'The bot is in too many servers. Start it with more --shards: "stageflag doctor" says how many.'
      : 'Update discord.js, and try again.';
  return new StageflagError('gateway_closed', `Discord closed the connection (code ${code}). ${remedy}`);
}

function announce({ user, guilds, shard, application }: Client<true>, { scenarios }: EngineOptions): void {
  const id = shard?.ids[0];
  const names = scenarios.map(({ name }) => name).join(', ');
  const servers = `${guilds.cache.size} server${guilds.cache.size === 1 ? '' : 's'}`;
  console.log(`${shard ? `Shard ${id}: ` : ''}${user.username} is online in ${servers}, with ${names}.`);
  if (!id) console.log(`Invite it: ${inviteLink(application.id)}\nThen type /scene start in a channel.`);
}
