import { type EventEmitter, setMaxListeners } from 'node:events';
import {
  type APIRequest,
  type Client,
  Events,
  GatewayDispatchEvents,
  type Interaction,
  REST,
  RESTEvents,
  type ResponseLike,
  Routes,
} from 'discord.js';
import type { Engine } from '#core';
import type { Bot } from './bot.ts';
import { hearInteraction } from './commands/interactions.ts';
import { Registry } from './commands/registry.ts';
import { gatewayListeners } from './inbound/gateway.ts';
import { Sweeper } from './inbound/sweep.ts';
import { checkIntents } from './intents.ts';
import { type AttachOptions, readOptions } from './options.ts';
import { Tables } from './tables.ts';
import { createLane, Work } from './work.ts';

/** Stageflag inside one discord.js Client. */
export type Plugin = {
  /** Resolves once the bot is logged in and its commands are registered. Problems go to the engine's logger. */
  readonly ready: Promise<void>;
  /** Resolves when nothing is waiting to be posted or handed to the engine. It does not wait for running turns. */
  settled(): Promise<void>;
  /** Posts what is queued, and removes every listener. Close the engine after it, and the Client last. */
  close(): Promise<void>;
};

type Listeners = Record<string, (...args: never[]) => unknown>;

/** Gives the way to stop listening. */
function listen(emitter: Pick<EventEmitter, 'on' | 'off'>, listeners: Listeners): () => void {
  const pairs = Object.entries(listeners) as [string, () => void][];
  for (const [event, listener] of pairs) emitter.on(event, listener);
  return () => {
    for (const [event, listener] of pairs) emitter.off(event, listener);
  };
}

/**
 * Lets a discord.js Client play the engine's scenarios. Call it before or after `login`. It leaves the bot's own
 * commands, buttons and messages alone, and stays silent in a channel until a game master runs `/scene start`.
 * @example const plugin = attach(client, engine, { gameMaster: 'Storyteller' });
 */
export function attach(client: Client, engine: Engine, options: AttachOptions = {}): Plugin {
  const names = readOptions(options);
  checkIntents(client, options.directMessages ?? false);

  const work = new Work(engine.logger);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  let goOnline = (): void => {};
  const online = new Promise<void>((resolve) => {
    goOnline = resolve;
  });
  const once = new REST({ ...client.rest.options, agent: client.rest.agent, retries: 0 });
  const bot: Bot = {
    client,
    engine,
    options,
    names,
    work,
    once,
    online,
    closing: closing.signal,
    whisperers: new Map(),
    requests: 0,
  };
  const tables = new Tables(bot);
  const registry = new Registry(bot);
  const sweeper = new Sweeper(bot, tables);

  const start = (): void => {
    goOnline();
    sweeper.sweep();
  };
  const syncing = createLane(work);
  const syncCommands = (): Promise<void> => online.then(() => syncing('register the commands', () => registry.sync()));
  const stops = [
    listen(client, {
      [Events.ClientReady]: start,
      [Events.ShardReady]: () => sweeper.sweep(),
      [Events.GuildAvailable]: () => sweeper.sweep(),
      [Events.InteractionCreate]: (interaction: Interaction) =>
        work.run('answer an interaction', () => hearInteraction(bot, tables, registry, interaction)),
    }),
    // The host's `commands.set()` erases every command that is not in its list.
    listen(client.rest as unknown as EventEmitter, {
      [RESTEvents.Response]: ({ method, path }: APIRequest, { ok }: ResponseLike) =>
        void (
          ok &&
          method === 'PUT' &&
          path === Routes.applicationCommands(client.application?.id ?? '') &&
          syncCommands()
        ),
    }),
    listen(client.ws, { ...gatewayListeners(bot, tables), [GatewayDispatchEvents.Ready]: sweeper.newSession }),
  ];
  const unsubscribe = engine.subscribe((event, chat) => tables.hear(event, chat));
  if (client.isReady()) start();

  const close = async (): Promise<void> => {
    for (const stop of stops) stop();
    closing.abort();
    goOnline();
    await work.settled();
    for (const table of tables.all()) table.proxies.release();
    await work.settled();
    unsubscribe();
    for (const table of tables.all()) table.screen.close();
    await work.settled();
    await Promise.all(tables.all().map((table) => work.run('save a memo', () => table.saveLast(), table.place.id)));
    for (const table of tables.all()) tables.remove(table.place.id);
    once.clearHashSweeper();
    once.clearHandlerSweeper();
  };
  let closed: Promise<void> | undefined;
  return {
    ready: syncCommands(),
    settled: () => work.settled(),
    close: () => {
      closed ??= close();
      return closed;
    },
  };
}
