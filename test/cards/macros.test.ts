import fc from 'fast-check';
import { defineWorld, loadCard } from 'stageflag';
import { expect, it } from 'vitest';
import { saved, v2 } from './files.ts';

const textOf = async (description) => (await loadCard(saved(v2({ description })))).description;

it.each([
  ['{{Char}} <BOT> <bot> {{ USER }} <USER>', '{{ char }} {{ char }} {{ char }} {{ user }} {{ user }}'],
  ['a{{// for {{user}}, unseen}}b{{original}}{{comment: x}}c{{newline}}d', 'abc\nd'],
  ['{{pick: {{user}}\\, friend }}', '{{ user }}, friend'],
  ['{{pick::a, b}}', 'a, b'],
  ['{{$gold}} {{roles.bard}} {{time}} {{roll:many}}', '{$gold} {roles.bard} {time} {roll:many}'],
  ['{{{char}}} {"a":{"b":1}} {{ open', '{ {{ char }}} {"a":{"b":1}} { { open'],
])('reads %s as a template', async (source, template) => {
  expect(await textOf(source)).toBe(template);
});

it('reports unknown macros, and only the first few', async () => {
  const { unused } = await loadCard(saved(v2({ description: '{{a}}{{a}}{{b}}{{c}}{{d}}{{e}}{{f}}{{g}}' })));
  expect(unused).toEqual([expect.stringMatching(/^Unknown macros.*: \{\{a\}\}, .*\{\{e\}\} and 2 more\.$/)]);
});

it('settles each pick on its own, and the same way at every load', async () => {
  const source = '{{pick:a,b}}'.repeat(40);
  const text = await textOf(source);
  expect(new Set(text)).toEqual(new Set('ab'));
  expect(await textOf(source)).toBe(text);
});

it.each(['{{', '{{a', '{{pick:', '<script ', '{', 'http://'])(
  'reads a text that repeats %s without end',
  async (piece) => {
    const description = `x${piece.repeat(50_000)}${'}}'.repeat(50_000)}`;
    const card = await loadCard(saved(v2({ description })));
    expect(defineWorld({ name: 'w', roles: { card } }).scenario([]).roles).toHaveLength(1);
  },
);

it('never makes a load error, or a placeholder other than char and user', async () => {
  const pieces = [
    '{',
    '}',
    '{{',
    '}}',
    '{{char}}',
    '<USER>',
    '$gold',
    'roles.card',
    '{{pick:',
    '{{//',
    '{{original}}',
    ',',
    '::',
    ' ',
    '\n',
    '@@',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((list) => list.join(''));
  const property = fc.asyncProperty(text, text, async (source, nickname) => {
    const entries = [{ keys: [source, 'a'], content: source }];
    const card = await loadCard(
      saved(v2({ nickname, description: source, first_mes: source, character_book: { entries } })),
    );
    const [role] = defineWorld({ name: 'w', roles: { card } }).scenario([]).roles;
    for (const piece of role.description) if (typeof piece !== 'string') expect(['char', 'user']).toContain(piece.name);
  });
  await fc.assert(property, { seed: 7, numRuns: 400 });
});
