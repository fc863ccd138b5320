import { type APIApplicationCommand, ApplicationCommandType, Routes } from 'discord.js';
import type { Problem } from '#core';
import type { Bot } from '../bot.ts';
import { withRetries } from '../requests.ts';
import { type Definition, MARK, signatureOf } from './definition.ts';
import { displayProblems } from './problems.ts';
import { sceneDefinition, triggerDefinition } from './scene-definition.ts';
import { MOST_COMMANDS, overflowProblem, toolCommands } from './tools.ts';

/** One of our commands. `tool` is missing for `/scene` and `/trigger`. */
export type Command = { tool?: string; definition: Definition };

function isOurs({ description }: APIApplicationCommand): boolean {
  return description.endsWith(MARK);
}

/** The plugin's slash commands, among the host's. It never replaces the whole list, which would erase those. */
export class Registry {
  readonly #bot: Bot;
  readonly #wanted: Command[];
  readonly #problems: Problem[];
  #registered: Promise<APIApplicationCommand[]> | undefined;

  constructor(bot: Bot) {
    const { names, engine, options } = bot;
    const inDms = options.directMessages ?? false;
    this.#bot = bot;
    this.#problems = engine.scenarios.flatMap(displayProblems);
    this.#wanted = [
      { definition: sceneDefinition(names.scene, engine.scenarios, inDms) },
      { definition: triggerDefinition(names.trigger, inDms) },
      ...toolCommands(engine.scenarios, names, inDms, this.#problems),
    ];
  }

  /** The global command of this name, unless it is the host's. */
  async find(name: string): Promise<Command | undefined> {
    const command = this.#wanted.find(({ definition }) => definition.name === name);
    if (!command) return undefined;
    const registered = await (this.#registered ?? this.#read());
    return registered.some((other) => other.name === name && !isOurs(other)) ? undefined : command;
  }

  /**
   * Every shard reads the list, to know the host's names. What differs is written by the first shard at login, and
   * by whichever has `erased` the list.
   */
  async sync(cause: 'login' | 'erased'): Promise<void> {
    const { client, work, closing } = this.#bot;
    if (closing.aborted) return;
    const registered = await this.#read();
    if (cause === 'login' && !client.ws.shards.has(0)) return;
    const wanted = this.#choose(registered.filter((command) => !isOurs(command)));
    const ours = new Map(registered.filter(isOurs).map((command) => [command.name, command]));
    const write = (name: string, request: () => Promise<unknown>): Promise<void> =>
      work.run(`update the command /${name}`, () => closing.aborted || withRetries(this.#bot, request));
    for (const { id, name } of [...ours.values()].filter((old) => !wanted.some(({ name }) => name === old.name))) {
      await write(name, () => client.rest.delete(Routes.applicationCommand(this.#applicationId, id)));
    }
    for (const body of wanted) {
      const old = ours.get(body.name);
      if (old && signatureOf(old as Definition) === signatureOf(body)) continue;
      await write(body.name, () => client.rest.post(Routes.applicationCommands(this.#applicationId), { body }));
    }
  }

  get #applicationId(): string {
    return this.#bot.client.application?.id ?? '';
  }

  #read(): Promise<APIApplicationCommand[]> {
    const request = (): Promise<unknown> => this.#bot.client.rest.get(Routes.applicationCommands(this.#applicationId));
    const reading = withRetries(this.#bot, request).then((all) =>
      (all as APIApplicationCommand[]).filter(({ type }) => type === ApplicationCommandType.ChatInput),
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
