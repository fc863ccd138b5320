export type Space = ' ' | '\n' | '\r' | '\t';

/** Drops what is known only at run time, such as `string` or `has_${string}`. The check at load sees to those. */
export type Literal<Text> = Text extends string ? (Record<never, never> extends Record<Text, 0> ? never : Text) : never;

export type Trim<Text> = Text extends `${Space}${infer Rest}`
  ? Trim<Rest>
  : Text extends `${infer Rest}${Space}`
    ? Trim<Rest>
    : Text;

/** Reads on while the characters are among `Wanted`, and gives `[what was read, the rest]`. */
export type ReadWhile<Text, Wanted, Read extends string = ''> = Text extends `${infer Next}${infer Rest}`
  ? Next extends Wanted
    ? ReadWhile<Rest, Wanted, `${Read}${Next}`>
    : [Read, Text]
  : [Read, ''];

/** Reads up to the first character among `Stop`, and gives `[what was read, the rest]`. */
export type ReadUntil<Text, Stop, Read extends string = ''> = Text extends `${infer Next}${infer Rest}`
  ? Next extends Stop
    ? [Read, Text]
    : ReadUntil<Rest, Stop, `${Read}${Next}`>
  : [Read, ''];
