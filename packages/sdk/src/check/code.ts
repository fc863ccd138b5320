import { flagList } from '#core';

const STRING = String.raw`(?:'[^'\\\n]*'|"[^"\\\n]*"|\x60[^\x60\\$]*\x60)`;
const WRITE = new RegExp(
  String.raw`\.(?:(setFlag|unsetFlag)\(\s*(${STRING})\s*([,)])|setFlags\(\s*((?:${STRING}\s*,?\s*)+)\))`,
  'g',
);
const READ = new RegExp(String.raw`\.hasFlag\(\s*(${STRING})\s*\)`, 'g');
const ESCAPE = /\\u\{([\da-f]+)\}|\\u([\da-f]{4})|\\x([\da-f]{2})/gi;

/**
 * What a function seems to do, read from its source without running it. That is a guess, so it can only add warnings.
 * Where the source gives no names, as when it hands the chat to another function, the matching `any…` is true.
 */
export type Code = {
  source: string;
  /** As written, or empty. */
  firstParameter: string;
  /** Items of a set list: `name` or `!name`. */
  changes: string[];
  reads: string[];
  anyChange: boolean;
  anyRead: boolean;
  /** It hands the chat on, or makes parts, so it may do whatever a script can. */
  anything: boolean;
};

function namesIn(strings = ''): string[] {
  return flagList([...strings.matchAll(new RegExp(STRING, 'g'))].map(([string]) => string.slice(1, -1)));
}

function changesOf([, method, first, next, list]: RegExpExecArray): string[] {
  const names = namesIn(first ?? list);
  const unset = names.map((name) => `!${name.replace(/^!/, '')}`);
  if (method === 'unsetFlag') return unset;
  // A second argument is an expiry.
  return next === ',' ? [...names, ...unset] : names;
}

/** The names that the parameters are given, and the source after them. */
function split(source: string): { parameters: string[]; first: string; body: string } {
  const [head = '', bare, listed] = /^(?:async\s+)?([\w$]+)\s*=>|^[^(]*\(([^)]*)\)/.exec(source) ?? [];
  const written = bare ?? listed ?? '';
  const parameters = written.replace(/\{[^}]*\}/g, '').match(/[\w$]+/g) ?? [];
  return { parameters, first: written.replace(/,.*/s, '').trim(), body: source.slice(head.length) };
}

function handsOn(body: string, names: string[]): boolean {
  const handles = [
    ...names.map((name) => name.replaceAll('$', '\\$')),
    String.raw`(?:[\w$]+\??\.)?players?(?:\([^()]*\))?`,
  ];
  return new RegExp(String.raw`(?<!\bif ?)[(,:={]\s*(?:${handles.join('|')})\s*[,);}](?!\s*=>)`).test(body);
}

/** A listener may also use the `chat` of the `script` that it closes over. */
export function readCode(code: unknown, script?: unknown): Code {
  // Compilers escape what is not ASCII, and flags are named in any script.
  const source = String(code).replace(ESCAPE, (all, long, short, byte) => {
    const point = Number.parseInt(long ?? short ?? byte, 16);
    return point <= 0x10ffff ? String.fromCodePoint(point) : all;
  });
  const { parameters, first, body } = split(source);
  const handles = [...parameters, ...split(String(script ?? '')).parameters, 'chat'];
  const anything = /\bsetActions\b|\[native code\]/.test(source) || handsOn(body, handles);
  const rest = source.replace(WRITE, '').replace(READ, '');
  return {
    source,
    firstParameter: first,
    changes: [...source.matchAll(WRITE)].flatMap(changesOf),
    reads: [...source.matchAll(READ)].flatMap(([, name]) => namesIn(name)),
    anyChange: anything || /\b(?:setFlags?|unsetFlag)\b/.test(rest),
    anyRead: anything || /\bhasFlag\b/.test(rest),
    anything,
  };
}

export function mayChangeVariable({ source, anything }: Code, name: string): boolean {
  return anything || /\bvariables\b(?!\??\.)/.test(source) || source.includes(`variables.${name}`);
}

export function mayCall({ source, anything }: Code, method: string): boolean {
  return anything || new RegExp(String.raw`\b${method}\b`).test(source);
}
