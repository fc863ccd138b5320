import fc from 'fast-check';
import { expect, test } from 'vitest';
import { split } from '../../packages/discord-adapter/src/outbound/split.ts';
import { setTable } from '../support/table.ts';
import { bare } from './inn.ts';

const WORDS = [
  'word ',
  'a',
  '。',
  '漢字かな',
  'ไทย',
  'مرحبا ',
  'नमस्ते',
  '👩‍👩‍👧‍👦',
  '🇳🇴',
  '👍🏽',
  'é\u0301',
  '. ',
  '\n',
  '\n\n',
  ' ',
];
const MARKUP = [
  '*',
  '**',
  '***',
  '_',
  '__',
  '~~',
  '||',
  '`',
  '```',
  '```js\n',
  '\\',
  '\n> ',
  '\n-# ',
  '<@123456789012345678>',
];

function texts(atoms) {
  const run = fc.tuple(
    fc.oneof(fc.constantFrom(...atoms), fc.string({ unit: 'grapheme', maxLength: 4 })),
    fc.constantFrom(1, 1, 1, 2, 40, 400),
  );
  return fc.array(run, { maxLength: 30, size: 'max' }).map((runs) =>
    runs
      .map(([atom, times]) => atom.repeat(times))
      .join('')
      .slice(0, 9000)
      .toWellFormed(),
  );
}

/** What a reader sees, whatever was added to close and reopen formatting. */
const legible = (text) => text.replace(/[\s*_~|`>#-]|js/g, '');
const graphemes = (text) => [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);

test('any text, in any script and any chunking, comes out whole in messages that Discord accepts', async () => {
  const t = await setTable(bare, { engine: { limits: { historyTokens: 1e6 } } });
  const property = fc.asyncProperty(
    texts([...WORDS, ...MARKUP]),
    fc.array(fc.nat(9000), { maxLength: 12 }),
    fc.boolean(),
    async (text, cuts, plain) => {
      t.channel.denyBot(plain ? ['ManageWebhooks'] : []);
      const before = t.posts().length;
      const edges = [0, ...cuts.sort((a, b) => a - b), 9000];
      t.reply(
        'Well ',
        ...edges
          .slice(1)
          .flatMap((end, index) => [text.slice(edges[index], end), new Promise((go) => setTimeout(go, index))]),
      );
      await t.say('Go on');
      const posted = t
        .posts()
        .slice(before)
        .map(({ content }) => content.replace(/^\*\*Mara:\*\*/, ''));
      expect(legible(posted.join(''))).toBe(legible((await t.lines()).at(-1).slice('Mara: '.length)));
      expect(t.discord.refusals).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 40 });
});

test('pieces fit, lose nothing, and are never blank', () => {
  const property = fc.property(texts([...WORDS, ...MARKUP]), fc.integer({ min: 1700, max: 2000 }), (text, limit) => {
    const pieces = split(text, limit);
    for (const piece of [...pieces, ...split(text, limit, true)]) {
      expect(piece.length <= limit && piece.isWellFormed() && piece.trim() !== '').toBe(true);
    }
    expect(legible(pieces.join(''))).toBe(legible(text));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each(['👩‍👩‍👧‍👦', '🇳🇴', '👍🏽', 'कि', '<:ale:123456789012345678>'])('no cut falls inside %s', (unit) => {
  for (const lead of ['', 'a', 'ab', 'abc']) {
    const [first, ...rest] = split(lead + unit.repeat(1200));
    for (const piece of [first.slice(lead.length), ...rest]) expect(piece.replaceAll(unit, '')).toBe('');
  }
});

test('one character with thousands of accents is still cut', () => {
  const text = `a${'\u0301'.repeat(5000)}`;
  expect(graphemes(text)).toHaveLength(1);
  expect(split(text).map(({ length }) => length <= 2000)).toEqual([true, true, true]);
});

test('a paragraph end is preferred to a sentence end, and that to a space', () => {
  const sentences = 'It rained all night. '.repeat(60).trim();
  expect(split(`${sentences}\n\n${sentences}`)).toEqual([sentences, sentences]);
  expect(split(`${sentences} ${'and on '.repeat(200)}`)[0]).toBe(sentences);
});

test.each(['*', '**', '***', '__', '~~', '||', '`'])('%s is closed and reopened across a cut', (marker) => {
  const pieces = split(`${marker}${'softly now '.repeat(400)}end${marker}`);
  expect(pieces).toHaveLength(3);
  for (const piece of pieces)
    expect(piece.replace(/\w[\w ]*[a-z]/, (text) => text.replace(/[a-z ]+/, 'x'))).toBe(`${marker}x${marker}`);
});

test('a code block keeps its language and its indentation', () => {
  const pieces = split(`\`\`\`py\n${'    pass * 2\n'.repeat(200)}\`\`\``);
  for (const piece of pieces) expect(piece).toMatch(/^```py\n( {4}pass \* 2\n)+```$/);
});

test('stars and underscores that are no formatting get no partner', () => {
  const text = `2 * 3 is snake_case. ${'More words here. '.repeat(150)}4 * 5 in camel_case`;
  expect(split(text).join(' ')).toBe(text);
});

test('a spoiler is hidden while it streams', () => {
  expect(split('The heir is ||Pell', 2000, true)).toEqual(['The heir is ||Pell||']);
});
