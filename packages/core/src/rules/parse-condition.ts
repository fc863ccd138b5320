import type { Condition, Literal, Operator, Variable } from './condition.ts';
import { FLAG_NAME, WORD } from './flags.ts';
import { syntaxError } from './syntax.ts';

const MAX_LENGTH = 4000;
const MAX_DEPTH = 64;

const TOKEN = new RegExp(
  String.raw`&&|\|\||[=!]==?|[<>]=?|-?(?:\d+(?:\.\d+)?|\.\d+)|'[^']*'|"[^"]*"|\$${WORD}|${FLAG_NAME}|\S`,
  'gu',
);
const OPERATOR = /^(?:[=!]==?|[<>]=?)$/;
const LITERAL = /^(?:-?\.?\d|['"].|true$|false$|null$)/s;
const KEYWORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

const HINTS = new Map([
  ['=', 'Compare with "==".'],
  ['.', 'To look inside a variable, give a function: (chat) => chat.variables.items.length > 0.'],
]);

type Token = { text: string; column: number };

function unexpected({ text, column }: Token, wanted: string): Error {
  const found = text ? `found "${text.slice(0, 40)}"` : 'the condition ends';
  return syntaxError(column, `expected ${wanted}, but ${found}. ${HINTS.get(text) ?? ''}`.trim());
}

function variable({ text, column }: Token): Variable | undefined {
  return /^\$./.test(text) ? { type: 'variable', name: text.slice(1), column } : undefined;
}

function literal(token: Token): Literal {
  const { text, column } = token;
  if (!LITERAL.test(text)) throw unexpected(token, "a number, a 'quoted text' or a $variable");
  const keyword = KEYWORDS.get(text);
  if (keyword !== undefined) return { type: 'literal', value: keyword, column };
  return { type: 'literal', value: /^['"]/.test(text) ? text.slice(1, -1) : Number(text), column };
}

/** Throws `bad_syntax` with the column. An empty condition is true. */
export function parseCondition(source: string): Condition {
  if (source.length > MAX_LENGTH) throw syntaxError(MAX_LENGTH, `a condition holds at most ${MAX_LENGTH} characters.`);
  const tokens = [...source.matchAll(TOKEN)].map((found): Token => ({ text: found[0], column: found.index + 1 }));
  let position = 0;
  const peek = (): Token => tokens[position] ?? { text: '', column: source.length + 1 };
  const next = (): Token => {
    const token = peek();
    position++;
    return token;
  };
  const take = (text: string): boolean => peek().text === text && Boolean(next());

  function chain(type: 'all' | 'any', joiner: string, operand: () => Condition): Condition {
    const first = operand();
    const inner = [first];
    while (take(joiner)) inner.push(operand());
    return inner.length === 1 ? first : { type, inner };
  }

  function expression(depth: number): Condition {
    return chain('any', '||', () => chain('all', '&&', () => unary(depth, false)));
  }

  function unary(depth: number, negated: boolean): Condition {
    if (depth > MAX_DEPTH) throw syntaxError(peek().column, `a condition nests at most ${MAX_DEPTH} deep.`);
    if (take('!')) return { type: 'not', inner: unary(depth + 1, true) };
    if (!take('(')) return term(negated);
    const inner = expression(depth + 1);
    if (!take(')')) throw unexpected(peek(), '"&&", "||" or ")"');
    return inner;
  }

  function term(negated: boolean): Condition {
    const token = next();
    const left = variable(token);
    if (!left && !/^[\p{L}_]/u.test(token.text)) throw unexpected(token, 'a flag or a $variable');
    if (!OPERATOR.test(peek().text)) return left ?? { type: 'flag', name: token.text, column: token.column };
    if (!left) throw syntaxError(token.column, `only variables can be compared. Did you mean "$${token.text}"?`);
    if (negated) throw syntaxError(token.column, `"!" binds tighter than a comparison. Write !(${token.text} …).`);
    const operator = next().text.slice(0, 2) as Operator;
    const right = next();
    return { type: 'compare', left, operator, right: variable(right) ?? literal(right) };
  }

  if (tokens.length === 0) return { type: 'all', inner: [] };
  const condition = expression(0);
  if (position < tokens.length) throw unexpected(peek(), '"&&" or "||"');
  return condition;
}
