import type { Trim } from './text.ts';
import type { Declared } from './vocabulary.ts';

type Known<Name, V extends Declared, Argument> = Name extends `$${infer Variable}`
  ? [Variable, keyof V['variables']]
  : Name extends `roles.${infer Role}`
    ? [Role, V['role']]
    : Name extends `arguments.${infer Given}`
      ? [Given, Argument]
      : [Name, 'char' | 'user'];

type InPlaceholder<Name extends string, V extends Declared, Argument> =
  Known<Name, V, Argument> extends [infer Wanted, infer Names]
    ? Wanted extends Names
      ? never
      : `Unknown placeholder '{{ ${Name} }}'.`
    : never;

/** The mistakes in a template that may use the arguments named in `Argument`. */
export type InTemplate<Text, V extends Declared, Argument, Found = never> = Text extends `${string}{{${infer Opened}`
  ? Opened extends `${infer Name}}}${infer Rest}`
    ? InTemplate<Rest, V, Argument, Found | InPlaceholder<Trim<Name>, V, Argument>>
    : `A '{{' is never closed with '}}'.`
  : Found;
