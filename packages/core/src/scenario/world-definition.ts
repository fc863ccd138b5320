import type { ZodType } from 'zod';
import type { ContextDefinition, Style, TextDefinition } from './definition.ts';
import type { Vocabulary } from './script.ts';

/** A context that switches on by keyword, as lorebooks hold them. It needs no name. */
export interface LoreEntry<V extends Vocabulary = Vocabulary> extends Omit<ContextDefinition<V>, 'name' | 'role'> {
  /** What the inspector calls it. Default: `lore_` and its place in the list. */
  name?: string;
  /** The only character who reads it. */
  role?: string;
}

/** A character that the model plays. */
export interface RoleDefinition<V extends Vocabulary = Vocabulary> {
  /** What players call them. */
  name: string;
  /** Other names that they answer to. Each capitalised word of a longer name already counts. */
  aliases?: readonly string[];
  /** Who they are. Every character reads this, so keep secrets in `secret`. */
  description?: TextDefinition<V>;
  /** What only this character knows. */
  secret?: TextDefinition<V>;
  /** How to play them. Only this character reads it, after the transcript. */
  instructions?: TextDefinition<V>;
  /** Sample dialogue that shows their voice. */
  examples?: TextDefinition<V>;
  /** A picture's URL, or a `data:` URI. */
  avatar?: string;
  /** Said when the chat starts, if they are on stage. */
  greeting?: TextDefinition<V>;
  /** Greetings to choose from with the chat's dice, if there is no `greeting`. */
  greetings?: readonly TextDefinition<V>[];
  /** Lore that only this character reads. */
  lore?: readonly LoreEntry<V>[];
  /** Whether they start on stage. Default true. */
  onStage?: boolean;
  /** The model that plays them, in place of the default. */
  model?: string;
  /** Lets a reply go on past a line that starts with another's name and a colon, as a narrator's may. */
  speaksForOthers?: boolean;
}

/** Flags and variables, as the world or each player has them. */
export interface StateDefinition {
  /** Every flag. Those that share the text before the first dot are exclusive: `pose.standing`, `pose.sitting`. */
  flags?: readonly string[];
  /** The flags that are set at first. */
  initialFlags?: readonly string[];
  /** JSON values, each a zod schema with a default: `{ gold: z.int().default(10) }`. */
  variables?: Readonly<Record<string, ZodType>>;
}

/** The vocabulary of a scenario: who is in it, and what can be true. */
export interface WorldDefinition<V extends Vocabulary = Vocabulary> extends StateDefinition {
  /** Saved chats find their scenario by this name, so keep it. */
  name: string;
  /** The situation, as every character knows it. */
  premise?: TextDefinition<V>;
  /** Shapes the system prompt, and filters parts by `styles`. Default `roleplay`. */
  style?: Style;
  /** The characters, by a key that parts refer to. */
  roles: Readonly<Record<string, RoleDefinition<V>>>;
  /** The name and picture under which events and stories are posted. */
  narrator?: { name?: string; avatar?: string };
  /** What is kept for each player. A bare name in a condition means the acting player's. */
  player?: StateDefinition;
  /** Groups of exclusive actions, in the order asked. A `required` layer cannot answer "none". */
  layers?: readonly (string | { name: string; required?: boolean })[];
  /** Lore that every character reads, such as `loadLorebook` gives. */
  lore?: readonly LoreEntry<V>[];
  /** The most tokens of lore in one prompt. Default 1500. */
  loreTokens?: number;
  /** Gives `chat.host` its type, and stands in wherever no `host` is passed, as in the playground. */
  host?: unknown;
}
