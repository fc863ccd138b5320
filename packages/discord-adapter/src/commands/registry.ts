import {
  type APIApplicationCommand,
  type APIRequest,
  ApplicationCommandType,
  type CommandInteraction,
  type ResponseLike,
  Routes,
} from 'discord.js';
import type { Problem } from '#core';
import type { Bot } from '../bot.ts';
import { withRetries } from '../requests.ts';
import { createLane, type Lane } from '../work.ts';
import { type Definition, MARK, signatureOf } from './definition.ts';
import { displayProblems } from './problems.ts';
import { sceneDefinition, triggerDefinition } from './scene-definition.ts';
import { MOST_COMMANDS, overflowProblem, toolCommands } from './tools.ts';

/** One of our commands. `tool` is missing for `/scene` and `/trigger`. */
export type Command = { tool?: string; definition: Definition };

/** A command as it is written to Discord, or read back. */
type Written = { name: string; description?: string; type?: ApplicationCommandType };

function isSlashCommand({ type = ApplicationCommandType.ChatInput }: Written): boolean {
  return type === ApplicationCommandType.ChatInput;
}

function isOurs({ description = '' }: Written): boolean {
  return description.endsWith(MARK);
}

/** The plugin's slash commands, among the host's. It never replaces the whole list, which would erase those. */
export class Registry {
  readonly #bot: Bot;
  readonly #wanted: Command[];
  readonly #problems: Problem[];
  readonly #lane: Lane;
  /** By name, the commands that the host has written since the list was read. */
  readonly #claimed = new Map<string, Written>();
  #registered: Promise<APIApplicationCommand[]> | undefined;

  constructor(bot: Bot) {
    const { names, engine, options } = bot;
    const inDms = options.directMessages ?? false;
    this.#bot = bot;
    this.#lane = createLane(bot.work);
    this.#problems = engine.scenarios.flatMap(displayProblems);
    this.#wanted = [
      { definition: sceneDefinition(names.scene, engine.scenarios, inDms) },
      { definition: triggerDefinition(names.trigger, inDms) },
      ...toolCommands(engine.scenarios, names, inDms, this.#problems),
    ];
  }

  /** The command that was used, unless it is the host's. Ours are all global. */
  async find(used: Pick<CommandInteraction, 'commandName' | 'commandGuildId'>): Promise<Command | undefined> {
    const command = !used.commandGuildId && this.#named(used.commandName);
    if (!command) return undefined;
    const registered = await (this.#registered ?? this.#read());
    return registered.some((other) => other.name === used.commandName && !isOurs(other)) ? undefined : command;
  }

  /**
   * Every shard reads the list, to know the host's names. What differs is written by the first shard at login, and
   * by whichever has seen the `host` change the list. Never rejects.
   */
  async sync(cause: 'login' | 'host'): Promise<void> {
    const { client, online, closing } = this.#bot;
    await online;
    await this.#lane('register the commands', async () => {
      if (closing.aborted) return;
      this.#claimed.clear();
      const registered = await this.#read();
      if (cause === 'host' || client.ws.shards.has(0)) await this.#update(registered);
    });
  }

  /** The host's `commands.set()` erases ours, and its `commands.create()` replaces one of the same name. */
  hearResponse({ method, path, data }: APIRequest, { ok }: ResponseLike): void {
    if (!ok || method === 'GET' || path !== Routes.applicationCommands(this.#applicationId)) return;
    const written = [data.body ?? []].flat() as Written[];
    const claims = written.filter((body) => isSlashCommand(body) && !isOurs(body) && !this.#claimed.has(body.name));
    for (const body of claims) this.#claimed.set(body.name, body);
    if (method === 'PUT' || claims.some(({ name }) => this.#named(name))) void this.sync('host');
  }

  #named(name: string): Command | undefined {
    return this.#wanted.find(({ definition }) => definition.name === name);
  }

  async #update(registered: APIApplicationCommand[]): Promise<void> {
    const wanted = this.#choose(registered.filter((command) => !isOurs(command)));
    const ours = new Map(registered.filter(isOurs).map((command) => [command.name, command]));
    for (const { id, name } of [...ours.values()].filter((old) => !wanted.some(({ name }) => name === old.name))) {
      await this.#write(name, () => this.#bot.client.rest.delete(Routes.applicationCommand(this.#applicationId, id)));
    }
    for (const definition of wanted) {
      const old = ours.get(definition.name);
      if (old && signatureOf(old as Definition) === signatureOf(definition)) continue;
      await this.#write(definition.name, () => this.#create(definition));
    }
  }

  /** The host also registers at login. If its command of this name crossed with our request, it is put back. */
  #write(name: string, request: () => Promise<unknown>): Promise<void> {
    const bot = this.#bot;
    return bot.work.run(`update the command /${name}`, async () => {
      if (bot.closing.aborted || this.#claimed.has(name)) return;
      await withRetries(bot, request);
      const crossed = this.#claimed.get(name);
      if (crossed) await withRetries(bot, () => this.#create(crossed));
    });
  }

  #create(body: Written): Promise<unknown> {
    return this.#bot.client.rest.post(Routes.applicationCommands(this.#applicationId), { body });
  }

  get #applicationId(): string {
    return this.#bot.client.application?.id ?? '';
  }

  #read(): Promise<APIApplicationCommand[]> {
    const request = (): Promise<unknown> => this.#bot.client.rest.get(Routes.applicationCommands(this.#applicationId));
    const reading = withRetries(this.#bot, request).then((all) =>
      (all as APIApplicationCommand[]).filter(isSlashCommand),
    );
    this.#registered = reading;
    reading.catch(() => {
      this.#registered = undefined;
    });
    return reading;
  }

  /** The commands that there is a name and room for. The others are reported. */
  #choose(hosts: APIApplicationCommand[]): Definition[] {
    const problems = [...this.#problems];
    const free = this.#wanted.filter(({ tool, definition: { name } }) => {
      if (!hosts.some((other) => other.name === name)) return true;
      const remedy = tool ? 'Set `commands.toolPrefix`' : 'Choose another name with `commands`';
      const message = `the bot has its own /${name}, which is left alone. ${remedy} in attach's options.`;
      problems.push({ code: 'command_collision', where: tool ?? `/${name}`, message });
      return false;
    });
    const left = free.splice(Math.max(0, MOST_COMMANDS - hosts.length));
    if (left.length > 0) problems.push(overflowProblem(left.map(({ tool, definition }) => tool ?? definition.name)));
    for (const { code, where, message } of problems) this.#bot.engine.logger.warn({ code }, `${where}: ${message}`);
    return free.map(({ definition }) => definition);
  }
}
