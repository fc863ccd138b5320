// The compiler reads a definition as it was written, and looks inside its strings. A finding is either a mistake,
// which is a sentence, or a link such as `['trigger', 'thunder']`, which `scenario([...])` checks later.

import type { InCondition } from './condition.ts';
import type { InFlagList, InFlagName } from './flags.ts';
import type { InTemplate } from './template.ts';
import type { Literal } from './text.ts';
import type { Declared } from './vocabulary.ts';

/** Templates that are filled when a part fires, so they may use its arguments. */
type Effect = 'note' | 'instructions' | 'secret' | 'event' | 'story' | 'contexts' | 'text';
type Template = 'description' | 'shortDescription' | 'label' | 'premise' | 'greeting' | 'greetings' | 'examples';
/** Fields that hold more fields. `whole` stands for a definition itself. */
type Nest = 'whole' | Effect | 'button' | 'after' | 'roles' | 'lore';

type InString<Text extends string, Key, V extends Declared, Argument> = Key extends 'when' | 'enabledWhen'
  ? InCondition<Text, V>
  : Key extends Effect | Template
    ? InTemplate<Text, V, Key extends Effect ? Argument : never>
    : Key extends 'setFlags'
      ? InFlagList<Text, V>
      : Key extends 'sinceFlag'
        ? InFlagName<Text, V>
        : Key extends 'trigger' | 'activates'
          ? [Key, Text]
          : never;

/** What a value inside another counts as: a list's items as the list does, and each role as a definition. */
type Inner<Value, Key, Name> = Value extends readonly unknown[] ? Key : Key extends 'roles' ? 'whole' : Name;

export type Findings<Value, V extends Declared, Argument, Key = 'whole'> = unknown extends Value
  ? never
  : Value extends string
    ? Value extends Literal<Value>
      ? InString<Value, Key, V, Argument>
      : never
    : Value extends readonly (infer Item)[]
      ? Findings<Item, V, Argument, Key>
      : [Key, Value] extends [Nest, object]
        ? { [Name in keyof Value]-?: Findings<Value[Name], V, Argument, Inner<Value, Key, Name>> }[keyof Value]
        : never;

/** The definition with a sentence in place of each string that is wrong. The compiler then prints it, at that field. */
type Marked<Value, V extends Declared, Argument, Key = 'whole'> = [
  Extract<Findings<Value, V, Argument, Key>, string>,
] extends [never]
  ? unknown
  : [Value] extends [object]
    ? { [Name in keyof Value]: Marked<Value[Name], V, Argument, Inner<Value, Key, Name>> }
    : Extract<Findings<Value, V, Argument, Key>, string>;

/** `Definition`, unless what was `Written` has mistakes in its strings. */
export type Checked<Written, Definition, V extends Declared, Argument = never> =
  unknown extends Marked<Written, V, Argument> ? Definition : NoInfer<Marked<Written, V, Argument>> & object;

/**
 * Is always `Type`, so an unknown field is still an error. The branch that is never taken has the compiler infer
 * `Written` from the same argument, by matching it to `Pattern`.
 */
export type Inferring<Written, Type, Pattern = Written> = [Written] extends [never] ? Pattern : Type;
