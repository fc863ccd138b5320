import type { Roll } from '../rules/dice.ts';
import type { Expiry, Moment } from '../rules/flags.ts';
import type { Json } from '../rules/json.ts';
import type { RuntimePartDefinition } from './definition.ts';
import type { Offer } from './offer.ts';

/** The names that a world declares. The SDK infers a narrow one; the engine works with this loose one. */
export type Vocabulary = {
  /** What may be set: `wears_hat`, `pose.sitting`. */
  flag: string;
  /** What may be read or unset: the flags, their groups, and the hidden flags of `once`. */
  flagOrGroup: string;
  playerFlag: string;
  playerFlagOrGroup: string;
  /** The chat's variables and the acting player's. */
  variables: Record<string, unknown>;
  playerVariables: Record<string, unknown>;
  role: string;
  layer: string;
  host: unknown;
};

/** Where a chat is played. On Discord, a thread's id is its `channelId`, and a DM has no server. */
export type Origin = { serverId?: string; channelId?: string };

export interface FlagMethods<Flag extends string, Readable extends string> {
  /**
   * Sets a flag, or unsets it with `!`. Setting `pose.sitting` unsets every other `pose.*`.
   * @example chat.setFlag('cooldown', { messages: 10 })
   */
  setFlag(flag: Flag | `!${Readable}`, expiry?: Expiry): void;
  /** Unsets a flag, or a whole group: `unsetFlag('pose')`. */
  unsetFlag(flag: Readable): void;
  /** Applies several changes, left to right: `setFlags('wears_hat', '!pose')`. */
  setFlags(...flags: (Flag | `!${Readable}`)[]): void;
  /** Whether the flag is set. For a group, whether any member is. */
  hasFlag(flag: Readable): boolean;
}

/** Someone who plays in the chat, with their own flags and variables. */
export interface Player<V extends Vocabulary = Vocabulary>
  extends FlagMethods<V['playerFlag'], V['playerFlagOrGroup']> {
  /** The real member's id, also behind a proxy bot. */
  readonly id: string;
  /** Their persona's name, else their display name. Players choose it, so treat it as text. */
  readonly name: string;
  /** This player's own variables. Change them in place. */
  readonly variables: V['playerVariables'];
  /** Tells only this player. No model sees it. */
  whisper(text: string): void;
  /** Posts a line that pings this player. Nothing else in a scene can ping. */
  notify(text: string): void;
}

/** A role, as it stands in this chat. */
export type Character<V extends Vocabulary = Vocabulary> = {
  /** The role's key, such as `barkeep`. */
  readonly role: V['role'];
  /** What players call them. */
  readonly name: string;
  /** Whether they hear what is said, and may speak. */
  readonly onStage: boolean;
};

/** What decided that a part fires. A part that a timing fired with no model's help has the source `trigger`. */
export type Source = 'inference' | 'reply' | 'command' | 'button' | 'trigger' | 'timer';

/** Who and what a condition, a template or a firing is about. */
export type Occasion<V extends Vocabulary = Vocabulary> = {
  /** Who speaks, or would speak next. Missing when nobody is on stage. */
  readonly character: Character<V> | undefined;
  /** Whose input began this turn. Missing for timers and at the start. */
  readonly player: Player<V> | undefined;
  /** The triggering message: the player's before and during a reply, the character's after it. */
  readonly message: { readonly speaker: string; readonly text: string } | undefined;
};

/** The `e` that `run` and listeners are given. */
export type FiringEvent<V extends Vocabulary = Vocabulary, Arguments = Record<string, unknown>> = Occasion<V> & {
  /** The part that fired, or the event that is listened for. */
  readonly name: string;
  /** Already validated. */
  readonly arguments: Arguments;
  /** What decided that it fires. */
  readonly source: Source;
  /** Unique to this firing. Use it as an idempotency key for an outside service. */
  readonly id: string;
  /** Aborts when the firing runs out of time. Pass it to `fetch`. */
  readonly signal: AbortSignal;
};

/** The events of a chat's life. Besides these there are `action:<name>`, `action:*` and `app:<name>`. */
export const LIFE_EVENTS = [
  'start',
  'playerJoined',
  'playerLeft',
  'userMessageReceived',
  'generating',
  'generatingComplete',
] as const;
export type LifeEvent = (typeof LIFE_EVENTS)[number];

/** What a tool's listener returns is the result that the character reads. */
export type Listener<V extends Vocabulary = Vocabulary, Arguments = Record<string, unknown>> = (
  e: FiringEvent<V, Arguments>,
  chat: ScriptChat<V>,
) => unknown;

export type MessageOptions = {
  /** Post it as the narrator, or as a quiet line. Events and stories are narrated by default. */
  narrate?: boolean;
};

export type SecretOptions<V extends Vocabulary = Vocabulary> = MessageOptions & {
  /** The one role that learns it. Without this, every character on stage does. */
  to?: V['role'];
};

export type StoryOptions = MessageOptions & {
  /** The most that the model may write. Default 300. */
  maxTokens?: number;
  /** Sentences past this many are cut off. */
  maxSentences?: number;
};

/** Plain definitions, or parts that a world has made. */
type RuntimeParts<V extends Vocabulary> = readonly (
  | RuntimePartDefinition<V>
  | { kind: 'action' | 'tool' | 'button'; '~checked': object }
)[];

/** What a condition or a template that is a function may do with the chat: read it. */
export interface ReadonlyChat<V extends Vocabulary = Vocabulary>
  extends Pick<FlagMethods<V['flag'], V['flagOrGroup']>, 'hasFlag'> {
  /** The chat's variables and the acting player's. In a firing, change them in place; they are checked at its end. */
  readonly variables: V['variables'];
  /** Those who are in the scene, in the order that they joined. */
  readonly players: Player<V>[];
  /** A player by id, also one who has left. */
  player(id: string): Player<V> | undefined;
  /** Every role by its key: `chat.roles.bard.onStage`. */
  readonly roles: Record<V['role'], Character<V>>;
  /** Messages and seconds since the chat started. Seconds stand still while it is paused. */
  readonly time: Moment;
  /** The server and channel that this chat is played in. */
  readonly origin: Origin;
  /** The bot's own services, given as `host` to `createEngine` or `rehearse`. */
  readonly host: V['host'];
  /** Rolls `2d6+3`, `4d6kh3` or `2d20kl1` on the chat's own dice, so Retry rolls the same. */
  roll(notation: string): Roll;
  /** A number from 0 up to 1, from the chat's own dice. */
  random(): number;
}

/** The `chat` that scripts hold. A firing's changes are kept all together when its code ends, or not at all. */
export interface ScriptChat<V extends Vocabulary = Vocabulary>
  extends ReadonlyChat<V>,
    FlagMethods<V['flag'], V['flagOrGroup']> {
  /** Brings a role on stage or takes it off. A character hears only what is said while it is on stage. */
  setRoleEnabled(role: V['role'], enabled: boolean): void;
  /** Decides who gives the next reply. It does not cause one; `event` does. */
  nextSpeaker(role: V['role']): void;
  /** A line that players and characters both see. */
  note(text: string, options?: MessageOptions): void;
  /** A line for the players only. No model sees it. */
  instructions(text: string, options?: MessageOptions): void;
  /** A line for the characters only, or for one of them. */
  secret(text: string, options?: SecretOptions<V>): void;
  /** Narrates something that happens, and has a character react. */
  event(text: string, options?: MessageOptions): void;
  /** Has the model narrate from this prompt, and a character react. */
  story(prompt: string, options?: StoryOptions): void;
  /** Has a character say exactly this. */
  roleMessage(role: V['role'], text: string): void;
  /** Keeps a text in the prompt under a key, until it is replaced. Without a text, removes it. */
  setContext(key: string, text?: string, options?: { role?: V['role'] }): void;
  /**
   * Replaces the run-time actions and tools under a key; an empty list removes them. Their texts are literal.
   *
   * A list is stored with the chat, so it holds no functions: answer it with an `action:<name>` listener.
   * A function, given at the script's top level, derives the list from the state, and its parts may have `run`.
   * Make them with `world.tool({ … })` or the like, and the compiler checks their conditions and types their arguments.
   */
  setActions(key: string, parts: RuntimeParts<V> | (() => RuntimeParts<V>)): void;
  /** Fires another part once this firing has ended, if it is offered. Otherwise the answer says why not. */
  trigger(name: string, args?: Record<string, unknown>): Offer;
  /**
   * Stops this firing and drops its changes. The model, or the player who asked, is told the reason.
   * @example const player = e.player ?? chat.refuse('Only a player can do that.');
   */
  refuse(reason: string): never;
  /** Ends the game once this firing's messages are out. Undo reverses it. */
  end(): void;
  /** Calls the host's `onAppTrigger`, in step with the reply's text. */
  appTrigger(name: string, ...args: Json[]): void;
  /** Plays an audio file, by path or URL. `insert` puts it between two lines of the reply, whatever the delivery. */
  sound(source: string | URL, options?: { method?: 'play' | 'insert' }): void;
  /** Registers a listener. Call it at the script's top level. */
  addEventListener(event: LifeEvent | `action:${string}` | `app:${string}`, listener: Listener<V>): void;
}

/** Runs whenever a chat is loaded, and only registers. Whatever must last belongs in flags and variables. */
export type Script<V extends Vocabulary = Vocabulary> = (chat: ScriptChat<V>) => void;
