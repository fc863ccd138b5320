import type { ClientOptions } from 'discord.js';
import { type Chat, createEngine, type EngineOptions, type Model, type Scenario, StageflagError } from 'stageflag';
import { type AttachOptions, attach } from 'stageflag/discord';
import { onTestFinished } from 'vitest';
import type { Prompt, ReplyEvent } from '#core';
import type { Channel, Discord, DiscordOptions, Message, Person } from '#playground';
import { buttonsOf } from '../discord/audit.ts';
import { createClient, logIn, openDiscord } from './discord.ts';
import { faultyKeyv } from './stores.ts';

/** Text is a delta, a promise holds the stream, an error breaks it, and a call ends the round. */
export type Step = string | Promise<unknown> | Error | { call: string; input?: object };

/** A promise for a reply's steps, and the way to let the reply go on. */
export function gate() {
  let open = () => {};
  const wait = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { wait, open };
}

function puppet() {
  const replies: Step[][] = [];
  const picks: Record<string, string>[] = [];
  const prompts: Prompt[] = [];
  const usage = { input: 100, output: 20, cacheRead: 300, cacheWrite: 0, dollars: 0.01 };
  const model: Model = {
    async *reply(prompt, { signal, spend }): AsyncIterable<ReplyEvent> {
      prompts.push(prompt);
      spend(usage);
      const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));
      const steps = replies.shift() ?? (prompt.rounds.length > 0 ? [] : ['Okay.']);
      for (const [index, step] of steps.entries()) {
        if (step instanceof Error) throw new StageflagError('model_failed', step.message);
        if (step instanceof Promise) await Promise.race([step, stopped]);
        else if (typeof step === 'string') yield { type: 'text', delta: step };
        else {
          replies.unshift(steps.slice(index + 1));
          return yield {
            type: 'end',
            calls: [{ id: `call${prompts.length}`, name: step.call, input: step.input ?? {} }],
          };
        }
        signal.throwIfAborted();
      }
      yield { type: 'end', calls: [] };
    },
    async pick(prompt) {
      prompts.push(prompt);
      return Object.fromEntries(
        Object.entries(picks.shift() ?? {}).map(([layer, action]) => [layer, { action, arguments: {} }]),
      );
    },
    async write(prompt) {
      prompts.push(prompt);
      return 'Time passes.';
    },
  };
  return { model, prompts, picks, reply: (...steps: Step[]) => void replies.push(steps) };
}

export type TableOptions = {
  attach?: AttachOptions;
  /** In place of `attach`. */
  plugIn?: typeof attach;
  engine?: Partial<EngineOptions>;
  discord?: DiscordOptions;
  client?: Partial<ClientOptions>;
  /** Options for `/scene start`, or false for no scene. */
  start?: Record<string, string> | false;
};

async function boot(discord: Discord, engineOptions: EngineOptions, options: TableOptions) {
  const engine = await createEngine({ budget: false, earlyReply: false, ...engineOptions, ...options.engine });
  const active = new Map<string, Chat>();
  engine.subscribe((event, chat) => (event.type === 'idle' ? active.delete(chat.id) : active.set(chat.id, chat)));
  const client = createClient(discord, options.client);
  const plugin = (options.plugIn ?? attach)(client, engine, options.attach);
  const stop = async () => {
    await engine.stop({ graceSeconds: 0 });
    await plugin.close();
    await engine.close();
    await client.destroy();
  };
  onTestFinished(stop);
  await logIn(discord, client);
  await plugin.ready;
  return { engine, active, client, plugin, stop };
}

/** The labels of a message's buttons. */
export function labels(message?: Message) {
  return buttonsOf(message).map(({ label }) => label);
}

export { buttonsOf };

/** A server on the local Discord, where a real Client plays scenarios with a scripted model. */
export async function setTable(scenarios: Scenario | Scenario[], options: TableOptions = {}) {
  const discord = await openDiscord(options.discord);
  const guild = discord.addGuild('The Inn');
  const channel = guild.addChannel('tavern');
  const marks = discord.addGuild('Marks');
  const gm = guild.addMember('Gwen', { permissions: ['ManageChannels'] });
  const [ana, bo] = [guild.addMember('Ana'), guild.addMember('Bo')];
  const { model, ...script } = puppet();
  const logs: { level: string; message: string; details: object }[] = [];
  const log = (level: string) => (details: object, message: string) => void logs.push({ level, message, details });
  const logger = { info: () => {}, warn: log('warn'), error: log('error') };
  const store = faultyKeyv();
  const engineOptions = { scenarios: [scenarios].flat(), model, logger, store: store.keyv };

  const table = {
    discord,
    guild,
    channel,
    gm,
    ana,
    bo,
    logs,
    store,
    ...script,
    ...(await boot(discord, engineOptions, options)),

    /** Starts the bot again after `stop`, on the same store unless `changes` names another. */
    async boot(changes: TableOptions = {}) {
      Object.assign(table, await boot(discord, engineOptions, { ...options, ...changes }));
      await table.settle();
    },
    async restart(changes?: TableOptions) {
      await table.stop();
      await table.boot(changes);
    },

    /** As if the process died now: no later write or request counts. Call `boot` next. */
    async crash() {
      const frozen = [...store.data];
      const reconnect = discord.fail({ match: /./, times: Infinity, status: 500 });
      await table.client.destroy();
      await table.stop();
      reconnect();
      store.data.clear();
      for (const [key, value] of frozen) store.data.set(key, value);
    },

    /** Waits until the bot has heard all that Discord has sent, and has nothing left to post. Turns may be running. */
    async flush() {
      const { client } = table;
      const heard = new Promise((resolve) => client.ws.once('CHANNEL_CREATE' as never, resolve));
      marks.addChannel('mark');
      await heard;
      await table.plugin.settled();
    },
    /** Also waits for the turns to end. */
    async settle() {
      for (let requests = -1; requests !== discord.requests.length || table.engine.stats().turnsRunning > 0; ) {
        requests = discord.requests.length;
        await table.flush();
        await Promise.all([...table.active.values()].map((chat) => chat.settled().catch(() => {})));
        await table.plugin.settled();
      }
    },
    async say(text: string, who: Person = ana, where: Channel = channel) {
      const message = who.say(where, text);
      await table.settle();
      return message;
    },
    /** Gives the text of the private answer. */
    async command(who: Person, name: string, given?: Parameters<Person['command']>[2], where: Channel = channel) {
      const interaction = who.command(where, name, given);
      await interaction.answer();
      await table.settle();
      return interaction
        .messages()
        .map(({ content }) => content)
        .join('\n');
    },
    /** Gives the private answers. */
    async press(who: Person, message: Message | undefined, button: string, force = false) {
      const interaction = who.press(message ?? '', button, { force });
      await interaction.acknowledged();
      await table.settle();
      return interaction.messages().filter(({ visibleTo }) => visibleTo);
    },

    /** The public messages of the bot and its webhooks, but for the line that says who started the scene. */
    posts: (where: Channel = channel) =>
      where
        .messages()
        .filter(
          ({ author, application_id, content }) =>
            (author.id === discord.bot.id || application_id === discord.bot.id) && !content.includes(' started **'),
        ),
    /** Each post as `Mara: text`, or from the bot as `text`. An embed is `[title]`. */
    shown: (where?: Channel) =>
      table
        .posts(where)
        .map(
          ({ webhook_id, author, content, embeds }) =>
            `${webhook_id ? `${author.username}: ` : ''}${content}${embeds.map(({ title }) => `[${title}]`)}`,
        ),
    async chat(where: Channel = channel) {
      const chat = await table.engine.open(where.id);
      if (!chat) throw new Error(`#${where.name} has no chat.`);
      return chat;
    },
    /** The players' and characters' lines in the transcript. */
    async lines(where?: Channel) {
      const entries = await (await table.chat(where)).transcript();
      return entries
        .filter(({ kind }) => kind === 'player' || kind === 'character')
        .map(({ speaker, text }) => `${speaker}: ${text}`);
    },
  };
  if (options.start !== false) await table.command(gm, 'scene start', options.start);
  return table;
}
