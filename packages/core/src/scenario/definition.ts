import type { ZodType } from 'zod';
import type {
  FiringEvent,
  MessageOptions,
  Occasion,
  ReadonlyChat,
  ScriptChat,
  SecretOptions,
  StoryOptions,
  Vocabulary,
} from './script.ts';

export const STYLES = ['companion', 'roleplay', 'storytelling', 'assistant'] as const;
export const TIMINGS = ['afterUser', 'beforeCharacter', 'afterCharacter', 'afterAny', 'manual'] as const;
export const DISPLAYS = ['card', 'pill', 'minimal', 'hidden'] as const;
export const VALUE_TYPES = ['string', 'integer', 'double', 'boolean'] as const;

export type Style = (typeof STYLES)[number];
export type Timing = (typeof TIMINGS)[number];
export type Display = (typeof DISPLAYS)[number];
export type ValueType = (typeof VALUE_TYPES)[number];
export type Delivery = 'withSpeech' | 'immediately';
export type Approver = 'player' | 'gameMaster';
export type UsableBy = 'players' | 'gameMaster' | 'nobody';

type Many<Item> = Item | readonly Item[];
type Loose = Record<string, unknown>;

/** `'wears_hat && $gold >= 10'`, or a function that reads the chat. */
export type ConditionDefinition<V extends Vocabulary = Vocabulary> =
  string | ((chat: ReadonlyChat<V>, e: Occasion<V>) => unknown);

/** A template such as `'{{ char }} owes {{ user }} {{ $gold }}.'`, or a function that reads the chat. */
export type TextDefinition<V extends Vocabulary = Vocabulary, Arguments = Loose> =
  string | ((chat: ReadonlyChat<V>, e: Occasion<V> & { readonly arguments: Arguments }) => string);

/** An argument as plain data, for where a zod shape will not do. */
export type ArgumentDefinition = {
  name: string;
  type: ValueType | 'array' | 'void' | 'player';
  description?: string;
  /** Default false. */
  required?: boolean;
  /** The only values allowed. Their case is forgiven. */
  choices?: readonly (string | number)[];
  /** What an array holds. Default `string`. */
  itemsType?: ValueType;
};

/** What every part has: a name, and the conditions under which it is offered. */
export interface ConditionFields<V extends Vocabulary = Vocabulary> {
  /** Lowercase letters, digits and `_`, unique in the scenario. A model sees it, so say what it does: `sit_down`. */
  name: string;
  /** For the author and the inspector. Never sent to a model. */
  notes?: string;
  /** Offered only while this holds: `'pose.sitting && !door_closed'`, `'$gold >= 10'`. */
  when?: ConditionDefinition<V>;
  /** Offered only if the triggering message matches one of these patterns. A string ignores case. */
  match?: Many<string | RegExp>;
  /** The character who may perform it. For a context, the only one who reads it. */
  role?: V['role'];
  /** Fires once in the chat, or once for each player. Unset the hidden flag `_name` to arm it again. */
  once?: boolean | 'player';
  /** Offered only in chats of these styles. */
  styles?: readonly Style[];
  /** Switches it off without deleting it. */
  disabled?: boolean;
}

/** What a firing does, in this order: flags, contexts, messages, code, triggers. */
export interface EffectFields<V extends Vocabulary = Vocabulary, Arguments = Loose> {
  /** Flags to set, or to unset with `!`: `['pose.sitting', '!wears_hat']` or `'pose.sitting, !wears_hat'`. */
  setFlags?: Many<V['flag'] | (string & {})>;
  /** Texts for the prompt. An action's stay until another of its layer fires; others last through the next reply. */
  contexts?: Many<
    | TextDefinition<V, Arguments>
    | { text: TextDefinition<V, Arguments>; when?: ConditionDefinition<V>; role?: V['role'] }
  >;
  /** A line that players and characters both see. */
  note?: TextDefinition<V, Arguments> | ({ text: TextDefinition<V, Arguments> } & MessageOptions);
  /** A line for the players only. */
  instructions?: TextDefinition<V, Arguments> | ({ text: TextDefinition<V, Arguments> } & MessageOptions);
  /** A line for the characters only, or with `to` for one of them. */
  secret?: TextDefinition<V, Arguments> | ({ text: TextDefinition<V, Arguments> } & SecretOptions<V>);
  /** Narrates something that happens, and has a character react. */
  event?: TextDefinition<V, Arguments> | ({ text: TextDefinition<V, Arguments> } & MessageOptions);
  /** A prompt from which the model narrates, after which a character reacts. */
  story?: TextDefinition<V, Arguments> | ({ text: TextDefinition<V, Arguments> } & StoryOptions);
  /** Your code. If it throws, nothing that the firing did is kept. A tool's character reads what it returns. */
  run?: (e: FiringEvent<V, Arguments>, chat: ScriptChat<V>) => unknown;
  /** Parts to fire next, each if it is offered. */
  trigger?: Many<string>;
  /** Parts that are locked until this one fires. They then stay unlocked. */
  activates?: Many<string>;
  /** Drops the pending or running reply, and withdraws its text. */
  cancelReply?: boolean;
  /** Its code acts outside the chat. Undo and Retry stop at it, and it never runs twice after a crash. */
  external?: boolean;
}

/** How a button looks. */
export interface ButtonLook<V extends Vocabulary = Vocabulary> {
  /** The text on the button. */
  label: TextDefinition<V>;
  /** Shown before the label. */
  emoji?: string;
  /** Its colour. Default `secondary`, which is grey. */
  style?: 'primary' | 'secondary' | 'success' | 'danger';
  /** Greyed out unless this holds. */
  enabledWhen?: ConditionDefinition<V>;
}

/** What parts have that someone decides to fire. */
export interface CallFields<V extends Vocabulary = Vocabulary> {
  /** A zod shape: `{ sides: z.int().min(2).describe('Faces on the die') }`. Read them in `e.arguments`. */
  arguments?: Readonly<Record<string, ZodType>> | readonly ArgumentDefinition[];
  /** Who may fire it by hand. Default `gameMaster`, or `players` if it has a button. `nobody` makes no command. */
  usableBy?: UsableBy;
  /** Gives it a button, shown while it is offered. */
  button?: ButtonLook<V>;
}

/** Something that an inference pass picks, by judging what just happened. */
export interface ActionDefinition<V extends Vocabulary = Vocabulary, Arguments = Loose>
  extends ConditionFields<V>,
    EffectFields<V, Arguments>,
    CallFields<V> {
  /** Tells the inference model when to pick it. */
  description: TextDefinition<V>;
  /** Tells the speaking character that it can do this: `'move to another room'`. */
  shortDescription?: TextDefinition<V>;
  /** At most one action of a layer fires at each timing. Default `default`, which is asked last. */
  layer?: V['layer'];
  /** When it is considered. Default `afterCharacter`. A `manual` one fires only through a trigger. */
  timing?: Timing;
  /** When it fires, the layers after it are discarded. */
  finalLayer?: boolean;
}

/** Something that the character calls while it writes. It reads the result and carries on. */
export interface ToolDefinition<V extends Vocabulary = Vocabulary, Arguments = Loose>
  extends ConditionFields<V>,
    EffectFields<V, Arguments>,
    CallFields<V> {
  /** Tells the character when to call it. */
  description: TextDefinition<V>;
  /** What players read in the slash command's list, in place of the description. */
  shortDescription?: TextDefinition<V>;
  /** How a call shows. Default `card`. A failed call, and one that awaits approval, always shows. */
  display?: Display;
  /** Marks its calls. With the display `minimal`, this is the reaction. */
  emoji?: string;
  /** When its call, app triggers and sounds reach the host: in step with the text (the default), or at once. */
  delivery?: Delivery;
  /** Holds each call until the acting player or a game master allows it. With `gameMaster`, only they can. */
  approval?: Approver;
  /** Whether a character replies when a player uses it by hand. Default true. */
  reply?: boolean;
}

/** Something that fires by rule, with no model deciding. */
export interface EventDefinition<V extends Vocabulary = Vocabulary, Arguments = Loose>
  extends ConditionFields<V>,
    EffectFields<V, Arguments>,
    CallFields<V> {
  /** Shown to whoever triggers it by hand. */
  description?: TextDefinition<V>;
  /** Default `afterUser` with `when`, `match`, `after` or `probability`, else `manual`. A `timer` needs no message. */
  timing?: Timing | 'timer';
  /** Waits this long from the chat's start, or from when `sinceFlag` was last set, and fires once for each start. */
  after?: { messages?: number; seconds?: number; sinceFlag?: V['flagOrGroup'] };
  /** The chance, from 0 to 1, that it fires when it could. */
  probability?: number;
}

/** An event that a player fires. `when` hides it, and `enabledWhen` greys it out. */
export interface ButtonDefinition<V extends Vocabulary = Vocabulary, Arguments = Loose>
  extends ConditionFields<V>,
    EffectFields<V, Arguments>,
    Omit<CallFields<V>, 'button'>,
    ButtonLook<V> {
  /** Shown to whoever triggers it by hand. */
  description?: TextDefinition<V>;
}

/** What makes a context lore: it switches on by keyword, and shares the world's `loreTokens`. */
export interface LoreFields {
  /** On while one of these is in a recent message: a whole word in any case, or a pattern. Empty is always on. */
  keys?: readonly (string | RegExp)[];
  /** If given, one of these must be there too. */
  secondaryKeys?: readonly (string | RegExp)[];
  /** How many recent messages are searched. Default 4. */
  scanDepth?: number;
  /** Lore goes into the prompt from low to high, and the highest is kept when the budget is short. Default 100. */
  order?: number;
}

/** A text that is in the prompt while its conditions hold. */
export interface ContextDefinition<V extends Vocabulary = Vocabulary> extends ConditionFields<V>, LoreFields {
  /** What the model reads. */
  text: TextDefinition<V>;
}

export type PartDefinition<V extends Vocabulary = Vocabulary> =
  | ({ kind: 'action' } & ActionDefinition<V>)
  | ({ kind: 'tool' } & ToolDefinition<V>)
  | ({ kind: 'event' } & EventDefinition<V>)
  | ({ kind: 'button' } & ButtonDefinition<V>)
  | ({ kind: 'context' } & ContextDefinition<V>);

/** A part for `chat.setActions`. Without a `kind` it is an action. */
export type RuntimePartDefinition<V extends Vocabulary = Vocabulary> =
  | ({ kind?: 'action' } & ActionDefinition<V>)
  | ({ kind: 'tool' } & ToolDefinition<V>)
  | ({ kind: 'button' } & ButtonDefinition<V>);
