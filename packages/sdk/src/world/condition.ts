// The grammar of core's parse-condition.ts, for the compiler. Each mistake that it finds is a sentence.

import type { InFlagName } from './flags.ts';
import type { ReadUntil, ReadWhile, Space } from './text.ts';
import type { Declared } from './vocabulary.ts';

type Quote = "'" | '"';
type Equality = '==' | '!=' | '===' | '!==';
type Operator = Equality | '<' | '<=' | '>' | '>=';
type Punctuation = '(' | ')' | '&' | '|' | '!' | '=' | '<' | '>' | Quote;

/** `[the next token, the rest]`. At the end, the token is empty. */
type Next<Text> = Text extends `${infer First}${infer Rest}`
  ? First extends Space
    ? Next<Rest>
    : First extends '&' | '|'
      ? ReadWhile<Rest, First, First>
      : First extends '!' | '=' | '<' | '>'
        ? ReadWhile<Rest, '=', First>
        : First extends Quote
          ? Rest extends `${infer Quoted}${First}${infer After}`
            ? [`'${Quoted}'`, After]
            : [First, Rest]
          : First extends '(' | ')'
            ? [First, Rest]
            : ReadUntil<Text, Space | Punctuation>
  : ['', ''];

type Expected<Wanted extends string, Token> = Token extends ''
  ? `Expected ${Wanted}, but the condition ends.`
  : `Expected ${Wanted}, but found '${Token & string}'.`;

type KindOf<Value> = unknown extends Value
  ? 'number' | 'string' | 'boolean' | 'null'
  : Value extends number
    ? 'number'
    : Value extends string
      ? 'string'
      : Value extends boolean
        ? 'boolean'
        : Value extends null | undefined
          ? 'null'
          : never;

type Numeral = '0' | '1' | '2' | '3' | '4' | '5' | '6' | '7' | '8' | '9' | '-' | '.';
type Keywords = { true: boolean; false: boolean; null: null };

/** `[the type of a token's value]`, or a mistake. */
type Operand<Token, V extends Declared> = Token extends `$${infer Name}`
  ? Name extends keyof V['variables']
    ? [V['variables'][Name]]
    : `Unknown variable '${Token}'.`
  : Token extends `'${infer Text}'`
    ? [Text]
    : Token extends keyof Keywords
      ? [Keywords[Token]]
      : [Token, ReadWhile<Token, Numeral>[1]] extends [Exclude<Token & `${number}`, `${string}.`>, '']
        ? [number]
        : Expected<"a number, a 'quoted text' or a $variable", Token>;

type InComparison<Left extends string, Sign extends string, Right extends string, V extends Declared> = [
  Operand<Left, V>,
  Operand<Right, V>,
] extends [[infer A], [infer B]]
  ? [KindOf<A> & KindOf<B> & (Sign extends Equality ? string : 'number')] extends [never]
    ? `'${Sign}' cannot compare ${Left} with ${Right}. ${Sign extends Equality ? 'Their types differ' : 'It needs two numbers'}.`
    : Right extends `'${infer Text}'`
      ? Text extends A
        ? never
        : `${Left} is never ${Right}.`
      : never
  : Extract<Operand<Left, V> | Operand<Right, V>, string>;

type InLoneName<Token extends string, V extends Declared> = Token extends `$${string}`
  ? Extract<Operand<Token, V>, string>
  : InFlagName<Token, V>;

// The three states below call each other last, so that the compiler can loop. `Open` has a "(" for each that is open.

type BeforeTerm<Text, V extends Declared, Open extends string, Found, Negated = false> =
  Next<Text> extends [infer Token extends string, infer Rest]
    ? Token extends '!'
      ? BeforeTerm<Rest, V, Open, Found, true>
      : Token extends '('
        ? BeforeTerm<Rest, V, `(${Open}`, Found>
        : Token extends '' | `${Punctuation | Numeral}${string}`
          ? Expected<'a flag or a $variable', Token>
          : AfterName<Token, Rest, V, Open, Found, Negated>
    : never;

type AfterName<Name extends string, Text, V extends Declared, Open extends string, Found, Negated> =
  Next<Text> extends [infer Sign extends Operator, infer Rest]
    ? Name extends `$${string}`
      ? Negated extends true
        ? `'!' binds tighter than a comparison. Write !(${Name} ${Sign} ...).`
        : AfterTerm<Next<Rest>[1], V, Open, Found | InComparison<Name, Sign, Next<Rest>[0], V>>
      : `Only variables can be compared. Did you mean '$${Name}'?`
    : AfterTerm<Text, V, Open, Found | InLoneName<Name, V>>;

type AfterTerm<Text, V extends Declared, Open extends string, Found> =
  Next<Text> extends [infer Token, infer Rest]
    ? Token extends '&&' | '||'
      ? BeforeTerm<Rest, V, Open, Found>
      : [Token, Open] extends [')', `(${infer Outer}`]
        ? AfterTerm<Rest, V, Outer, Found>
        : [Token, Open] extends ['', '']
          ? Found
          : Expected<Open extends '' ? "'&&' or '||'" : "'&&', '||' or ')'", Token>
    : never;

/** The mistakes and links in a condition. */
export type InCondition<Text, V extends Declared> = Next<Text>[0] extends '' ? never : BeforeTerm<Text, V, '', never>;
