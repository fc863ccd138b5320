import fc from 'fast-check';
import { expect, test } from 'vitest';
import { literal } from '../../packages/discord-adapter/src/markdown.ts';
import { parseMarkdown } from '../../packages/playground/src/markdown.ts';

const line = (text: string) => parseMarkdown(text, { 7: 'Ana' })[0]?.children;

test('reads emphasis, code and mentions, and leaves names with underscores alone', () => {
  expect(line('***so*** `*a*` <@7> roll_the_dice 2 * 3 * 4')).toEqual([
    { mark: 'bold', children: [{ mark: 'italic', children: ['so'] }] },
    ' ',
    { mark: 'code', children: ['*a*'] },
    ' ',
    { mark: 'mention', children: ['@Ana'] },
    ' roll_the_dice 2 * 3 * 4',
  ]);
});

test('reads headings, small text, quotes, lists and fenced code', () => {
  const blocks = parseMarkdown('# Hall\n-# aside\n> said\n- one\n```js\n# not a heading\n```\nend', {});
  expect(blocks.map(({ kind }) => kind)).toEqual(['h1', 'subtext', 'quote', 'item', 'pre', 'line']);
});

test('links only to the web', () => {
  expect(line('[go](javascript:alert(1))')).toEqual(['[go](javascript:alert(1))']);
  expect(line('[go](https://example.com)')).toEqual([{ mark: 'link', children: ['go'], href: 'https://example.com' }]);
});

test('shows what the adapter has escaped as it was written', () => {
  const words = fc.string({ unit: fc.constantFrom(...'ab*_~`|\\<>@7#-[]()'), minLength: 1 });
  fc.assert(
    fc.property(words, (text) => void expect(line(literal(text))).toEqual([text])),
    { seed: 1, numRuns: 300 },
  );
});
