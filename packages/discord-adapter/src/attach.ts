import { type EventEmitter, setMaxListeners } from 'node:events';
import { type Client, Events, type Interaction, RESTEvents } from 'discord.js';
import { type Engine, StageflagError } from '#core';
import type { Bot } from './bot.ts';
import { hearInteraction, owns } from './commands/interactions.ts';
import { Registry } from './commands/registry.ts';
import { gatewayListeners } from './inbound/gateway.ts';
import { Sweeper } from './inbound/sweep.ts';
import { checkIntents } from './intents.ts';
import { listen } from './listen.ts';
import { type AttachOptions, readOptions } from './options.ts';
import { editionOf } from './outbound/buttons.ts';
import { createWebhookRest } from './outbound/webhook-rest.ts';
import { Scenes } from './scenes.ts';
import { Work } from './work.ts';

/** Stageflag inside one discord.js Client. */
export type Plugin = {
  /** Resolves once the bot is logged in and its commands are registered. Problems go to the engine's logger. */
  readonly ready: Promise<void>;
  /**
   * Whether the plugin answers this interaction. A listener of yours that defers or refuses every one must skip those.
   * @example if (await plugin.owns(interaction)) return;
   */
  owns(interaction: Interaction): Promise<boolean>;
  /** Resolves when nothing is waiting to be posted or handed to the engine. It does not wait for running turns. */
  settled(): Promise<void>;
  /** Posts what is queued, and removes every listener. Close the engine after it, and the Client last. */
  close(): Promise<void>;
};

const attached = new WeakSet<Client>();

/**
 * Lets a discord.js Client play the engine's scenarios. Call it before or after `login`. It leaves the bot's own
 * commands, buttons and messages alone, and stays silent in a channel until a game master runs `/scene start`.
 * @example const plugin = attach(client, engine, { gameMaster: 'Storyteller' });
 */
export function attach(client: Client, engine: Engine, options: AttachOptions = {}): Plugin {
  const names = readOptions(options);
  checkIntents(client, options.directMessages ?? false);
  if (attached.has(client)) {
    const remedy = 'Give all the scenarios to one engine, or close the first plugin.';
    throw new StageflagError('already_attached', `attach: this Client has a plugin already. ${remedy}`);
  }
  attached.add(client);

  const work = new Work(engine.logger);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  let goOnline = (): void => {};
  const online = new Promise<void>((resolve) => {
    goOnline = resolve;
  });
  const bot: Bot = {
    client,
    engine,
    options,
    names,
    work,
    webhookRest: createWebhookRest(client),
    online,
    closing: closing.signal,
    whisperers: new Map(),
    editions: new Map(engine.scenarios.map((scenario) => [scenario.name, editionOf(scenario)])),
    requests: 0,
  };
  const scenes = new Scenes(bot);
  const registry = new Registry(bot);
  const sweeper = new Sweeper(bot, scenes);

  const start = (): void => {
    goOnline();
    sweeper.sweepAll();
  };
  const stops = [
    listen(client, {
      [Events.ClientReady]: start,
      [Events.InteractionCreate]: (interaction: Interaction) =>
        work.run('answer an interaction', () => hearInteraction(bot, scenes, registry, interaction)),
    }),
    listen(client.rest as unknown as EventEmitter, { [RESTEvents.Response]: registry.hearResponse.bind(registry) }),
    listen(client.ws, gatewayListeners(bot, scenes, sweeper)),
  ];
  const unsubscribe = engine.subscribe((event, chat) => scenes.hear(event, chat));
  if (client.isReady()) start();

  const close = async (): Promise<void> => {
    for (const stop of stops) stop();
    attached.delete(client);
    closing.abort();
    goOnline();
    await work.settled();
    for (const scene of scenes.all()) scene.proxies.release();
    await work.settled();
    unsubscribe();
    for (const scene of scenes.all()) scene.screen.close();
    await work.settled();
    await Promise.all(scenes.all().map((scene) => work.run('save a memo', () => scene.saveLast(), scene.place.id)));
    for (const scene of scenes.all()) scenes.remove(scene.place.id);
    bot.webhookRest.close();
  };
  let closed: Promise<void> | undefined;
  return {
    ready: registry.sync('login'),
    owns: (interaction: Interaction) => owns(registry, interaction).catch(() => false),
    settled: () => work.settled(),
    close: () => {
      closed ??= close();
      return closed;
    },
  };
}
