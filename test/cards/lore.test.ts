import { loadCard, loadLorebook } from 'stageflag';
import { expect, it } from 'vitest';
import { png, saved, v2 } from './files.ts';

const read = (...entries) => loadLorebook(saved({ entries: entries.map((entry) => ({ content: 'Text.', ...entry })) }));
const book = {
  scan_depth: 2,
  entries: [
    {
      keys: ['reef'],
      selective: true,
      secondary_keys: ['night'],
      content: 'It glows.',
      insertion_order: 7,
      use_regex: true,
    },
  ],
};

it.each([
  ['a bare book', book],
  ['a V3 book', { spec: 'lorebook_v3', data: book }],
  ['a card', png({ chara: v2({ character_book: book }) })],
  [
    'a world file',
    {
      entries: {
        0: { key: ['reef'], selective: true, keysecondary: ['night'], content: 'It glows.', order: 7, scanDepth: 2 },
      },
    },
  ],
])('reads the same lore from %s', async (_, file) => {
  const lore = await loadLorebook(saved(file));
  expect([...lore]).toEqual([{ text: 'It glows.', keys: ['reef'], secondaryKeys: ['night'], scanDepth: 2, order: 7 }]);
  expect(lore.unused).toEqual([]);
});

it('refuses a file with no lorebook', async () => {
  await expect(loadLorebook(saved(v2({})))).rejects.toThrow('holds no lorebook');
});

it('keeps constant entries always on, and leaves out those that are switched off', async () => {
  const lore = await read(
    { constant: true, use_regex: true, keys: ['a'] },
    { keys: ['b'], enabled: false },
    { key: ['c'], disable: true },
  );
  expect([...lore]).toEqual([{ text: 'Text.', keys: [] }]);
});

it('ignores secondary keys unless the entry is selective', async () => {
  expect((await read({ keys: ['a'], secondary_keys: ['b'] }))[0].secondaryKeys).toBeUndefined();
});

it('takes only slashed keys for patterns, and splits keys that were typed as one text', async () => {
  const [listed, typed] = await read(
    { keys: ['c++', '/gulls?/i', 1912], use_regex: true },
    { keys: 'reef, 灯塔，tide' },
  );
  expect(listed.keys).toEqual(['c++', /gulls?/i, '1912']);
  expect(typed.keys).toEqual(['reef', '灯塔', 'tide']);
});

it('never turns an entry that lost its keys into one that is always on', async () => {
  const lore = await read(
    { keys: ['/(a)\\1/'], comment: 'Echo' },
    { keys: [] },
    { keys: ['a'], selective: true, secondary_keys: ['/(?=b)/'] },
    null,
  );
  expect([...lore]).toEqual([]);
  expect(lore.unused).toEqual([
    expect.stringMatching(/linear time.*\/\(a\)\\1\/, \/\(\?=b\)\//),
    'Lore with no usable key is left out: Echo, entry 2, entry 3, entry 4.',
  ]);
});

it('obeys the directives that it knows, reports the others, and sends none to a model', async () => {
  const lore = await read(
    { content: '@@activate\r\n@@scan_depth 9\r\n@@depth 4\r\nText.' },
    { keys: ['a'], content: '@@dont_activate\nText.' },
  );
  expect([...lore]).toEqual([{ text: 'Text.', keys: [], scanDepth: 9 }]);
  expect(lore.unused).toEqual([expect.stringMatching(/ignored: @@depth\.$/)]);
});

it('reports the options that it has no equivalent for, and does not invert a NOT', async () => {
  const lore = await read({
    keys: ['a'],
    selective: true,
    secondary_keys: ['b'],
    extensions: { selectiveLogic: 2, sticky: 3, cooldown: 0 },
  });
  expect([...lore]).toEqual([{ text: 'Text.', keys: ['a'] }]);
  expect(lore.unused).toEqual([expect.stringMatching(/ignored: selectiveLogic NOT ANY, sticky\.$/)]);
});

it("puts the character's name in a key", async () => {
  const card = await loadCard(
    saved(v2({ character_book: { entries: [{ keys: ['{{char}}', '{{user}}'], content: 'Text.' }] } })),
  );
  expect(card.lore[0].keys).toEqual(['Wren']);
  expect(card.unused).toEqual(['Keys with a macro are left out: {{user}}.']);
});

it.each([
  [{ position: 'before_char', extensions: { position: 0, depth: 4 } }, []],
  [{ position: 'after_char' }, [expect.stringMatching(/ignored: position\.$/)]],
  [{ position: 'before_char', extensions: { position: 4, depth: 2 } }, [expect.stringMatching(/position, depth\.$/)]],
])('reports a place in the prompt unless it is the default: %j', async (place, unused) => {
  expect((await read({ keys: ['reef'], ...place })).unused).toEqual(unused);
});
