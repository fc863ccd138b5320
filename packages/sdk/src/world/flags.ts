import type { Trim } from './text.ts';
import type { Declared } from './vocabulary.ts';

/** A flag or a group that is read or unset. A hidden flag is a link to its part. */
export type InFlagName<Name extends string, V extends Declared> = Name extends V['declaredFlag']
  ? never
  : Name extends `_${infer Part}`
    ? ['once', Part]
    : Name extends keyof V['variables']
      ? `Unknown flag '${Name}'. Did you mean '$${Name}'?`
      : `Unknown flag '${Name}'.`;

type InChange<Change, V extends Declared> = Change extends ''
  ? never
  : Change extends `!${infer Name}`
    ? InFlagName<Trim<Name>, V>
    : Change extends V['declaredFlag']
      ? Change extends V['flag']
        ? never
        : `'${Change}' is a group, so set one of its members.`
      : InFlagName<Change & string, V>;

/** The mistakes and links in `'a, !b'`. */
export type InFlagList<List, V extends Declared, Found = never> = List extends `${infer Change},${infer Rest}`
  ? InFlagList<Rest, V, Found | InChange<Trim<Change>, V>>
  : Found | InChange<Trim<List>, V>;
