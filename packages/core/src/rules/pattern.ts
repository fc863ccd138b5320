import { createRequire } from 'node:module';
import type * as Re2 from 're2js';
import { messageOf, StageflagError } from '../errors.ts';

/** Matches in linear time, so that no message can stall the bot. */
export type Pattern = { source: string; test(text: string): boolean };

// Loaded on first use, since most scenarios have no pattern and the import is slow.
const load = createRequire(import.meta.url);

/** A string is a pattern that ignores case. A RegExp keeps its `i`, `m` and `s` flags. */
export function compilePattern(pattern: string | { source: string; flags: string }): Pattern {
  const { source, flags } = typeof pattern === 'string' ? { source: pattern, flags: 'i' } : pattern;
  const { RE2JS }: typeof Re2 = load('re2js');
  const bits = { i: RE2JS.CASE_INSENSITIVE, m: RE2JS.MULTILINE, s: RE2JS.DOTALL };
  const mode = Object.entries(bits).reduce((sum, [flag, bit]) => (flags.includes(flag) ? sum | bit : sum), 0);
  try {
    const compiled = RE2JS.compile(RE2JS.translateRegExp(source), mode);
    return { source, test: (text: string): boolean => compiled.test(text) };
  } catch (error) {
    const remedy = 'Patterns match in linear time, so they have no lookaround or backreferences.';
    throw new StageflagError('bad_pattern', `/${source}/ is no usable pattern (${messageOf(error)}). ${remedy}`);
  }
}
