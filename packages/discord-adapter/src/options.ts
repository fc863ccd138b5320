import type { APIMessage, GuildMember, SendableChannels, TextBasedChannel, User } from 'discord.js';
import { type Call, type CallStatus, type Chat, type Json, StageflagError, suggest } from '#core';

type Report = {
  /** Unique. A crash can repeat the last reports, so use it as an idempotency key. */
  id: string;
  channel: SendableChannels;
  chat: Chat;
};

/** What a script gave to `chat.appTrigger(name, ...arguments)`. */
export type AppTrigger = Report & { name: string; arguments: Json[] };

/** A finished call of a tool. `result` is what the character read, so it may be secret. */
export type ToolCallReport = Report &
  Pick<Call, 'name' | 'arguments' | 'speaker' | 'display'> & { status: CallStatus; result: string };

/** Who asks to act as a game master. A DM has no `member`. */
type Candidate = { user: User; member: GuildMember | null; channel: TextBasedChannel };

export type CommandNames = { scene: string; trigger: string; toolPrefix: string };

export type AttachOptions = {
  /** Other names for `/scene` and `/trigger`, and a prefix for every tool's command. */
  commands?: Partial<CommandNames>;
  /** Game masters besides the members with Manage Channels: a role's id or name, or your own test. */
  gameMaster?: string | ((who: Candidate) => boolean | Promise<boolean>);
  /** Whether people may play in a DM with the bot. Default false. */
  directMessages?: boolean;
  /**
   * Messages that are no part of play, such as your bot's prefix commands. It gets Discord's raw message.
   * @example ignore: ({ content }) => content.startsWith('!')
   */
  ignore?: (message: APIMessage) => boolean;
  /** Hears `chat.appTrigger`, in step with the reply's text. What it throws is logged. */
  onAppTrigger?: (trigger: AppTrigger) => unknown;
  /** Hears every finished tool call, hidden ones too, as its `delivery` says. What it throws is logged. */
  onToolCall?: (call: ToolCallReport) => unknown;
};

export const DEFAULT_NAMES: CommandNames = { scene: 'scene', trigger: 'trigger', toolPrefix: '' };

const COMMAND_NAME = /^[-_'\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}$/u;
const TYPES = {
  commands: ['object'],
  gameMaster: ['string', 'function'],
  directMessages: ['boolean'],
  ignore: ['function'],
  onAppTrigger: ['function'],
  onToolCall: ['function'],
};

function refuse(where: string, message: string): never {
  throw new StageflagError('bad_option', `attach, ${where}: ${message}`);
}

function checkTypes(given: object, types: Record<string, string[]>, path: string): void {
  for (const [key, value] of Object.entries(given)) {
    const allowed = types[key] ?? refuse(path + key, `no such option. ${suggest(key, Object.keys(types))}`);
    if (value !== undefined && !allowed.includes(typeof value)) {
      refuse(path + key, `expected the type ${allowed.join(' or ')}.`);
    }
  }
}

/** Checks all the options, and gives the commands' names. */
export function readOptions(options: AttachOptions): CommandNames {
  checkTypes(options, TYPES, '');
  const given = options.commands ?? {};
  checkTypes(given, { scene: ['string'], trigger: ['string'], toolPrefix: ['string'] }, 'commands.');
  const { scene = DEFAULT_NAMES.scene, trigger = DEFAULT_NAMES.trigger, toolPrefix = '' } = given;
  for (const [key, name] of Object.entries({ scene, trigger, toolPrefix: `${toolPrefix}a` })) {
    if (!COMMAND_NAME.test(name) || name !== name.toLowerCase()) {
      refuse(`commands.${key}`, 'Discord allows a name of 1 to 32 lowercase letters, digits, "-" and "_".');
    }
  }
  if (scene === trigger) refuse('commands.trigger', 'it must differ from commands.scene.');
  return { scene, trigger, toolPrefix };
}
