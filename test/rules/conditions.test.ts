import fc from 'fast-check';
import { z } from 'stageflag';
import { rehearse } from 'stageflag/testing';
import { describe, expect, test } from 'vitest';
import { inn, logbook, mistakesIn, quietly, told, unchecked, uncheckedWorld } from './inn.ts';

const world = uncheckedWorld({
  flags: ['a', 'b', 'c', 'pose.sitting', 'pose.standing'],
  variables: {
    hp: z.number().default(-1.5),
    max_hp: z.number().default(10),
    mood: z.string().default('angry'),
    lit: z.boolean().default(false),
    food: z.enum(['pie', 'stew']).nullable().default(null),
    gold: z.int().default(0),
  },
});
const asking = (when: string) => [{ kind: 'context', name: 'asked', when, text: 'x' }];

describe('a condition', () => {
  test.each([
    ['', true],
    ['  ', true],
    ['a', true],
    ['!!b', false],
    ['a || b && c', true],
    ['(a || b) && c', false],
    ['!a || a', true],
    ['!(a || b)', false],
    ['pose', true],
    ['pose.standing', false],
    ['$hp>=-1.5', true],
    ['$hp > -1.5', false],
    ['$hp < $max_hp', true],
    ['$max_hp <= 9.99', false],
    ["$mood == 'angry'", true],
    ['$mood === "a && b"', false],
    ["$mood!=='calm'&&a", true],
    ['$lit', false],
    ['$food == null', true],
    ['!$lit && $mood', true],
    ['$lit == false', true],
  ])('%j is %s', async (when, holds) => {
    const scene = await rehearse(unchecked(asking(when), world), { flags: ['a', 'pose.sitting'] });
    expect(scene.offered().includes('asked')).toBe(holds);
  });

  test('always means what JavaScript would make of it', async () => {
    const gap = fc.constantFrom('', ' ', '  ');
    const number = fc.constantFrom('$hp', '$max_hp', '0', '-2', '1.5', '3');
    const operator = fc.constantFrom('==', '!=', '===', '!==', '<', '<=', '>', '>=');
    const joined = (...pieces: fc.Arbitrary<string>[]) => fc.tuple(...pieces).map((texts) => texts.join(''));
    const { chain } = fc.letrec<{ chain: string; operand: string; unary: string }>((tie) => ({
      unary: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('a', 'b', 'c', '$lit', '$hp'),
        tie('unary').map((inner) => `!${inner}`),
        tie('chain').map((inner) => `(${inner})`),
      ),
      operand: fc.oneof(tie('unary'), joined(fc.constant('$hp'), gap, operator, gap, number)),
      chain: fc
        .tuple(
          tie('operand'),
          fc.array(joined(gap, fc.constantFrom('&&', '||'), gap, tie('operand')), { maxLength: 3 }),
        )
        .map(([first, rest]) => first + rest.join('')),
    }));
    const values = fc.record({ hp: fc.constantFrom(-2, 0, 1.5, 3), max_hp: fc.constantFrom(0, 3), lit: fc.boolean() });
    await fc.assert(
      fc.asyncProperty(
        fc.array(chain, { minLength: 10 }),
        fc.subarray(['a', 'b', 'c']),
        values,
        async (all, flags, variables) => {
          const parts = all.map((when, index) => ({ kind: 'context', name: `c${index}`, when, text: 'x' }));
          const scene = await rehearse(unchecked(parts, world), { flags, variables });
          const given = [
            ...['a', 'b', 'c'].map((flag) => flags.includes(flag)),
            variables.hp,
            variables.max_hp,
            variables.lit,
          ];
          const inJavaScript = (when: string) =>
            new Function('a, b, c, $hp, $max_hp, $lit', `return ${when}`)(...given);
          expect(scene.offered()).toEqual(parts.filter(({ when }) => inJavaScript(when)).map(({ name }) => name));
        },
      ),
      { seed: 1, numRuns: 60 },
    );
  });

  test.each([
    ['!pose.siting', 'unknown_flag', /column 2: .*Did you mean "pose.sitting"\?/],
    ['a && $hpp > 1', 'unknown_variable', /column 6: .*Did you mean "\$hp"\?/],
    ['$glod', 'unknown_variable', /Did you mean "\$gold"\?/],
    ["$food == 'stwe'", 'type_mismatch', /Did you mean "stew"\?/],
    ['lit', 'unknown_flag', /Did you mean "\$lit"\?/],
    ['hp > 1', 'bad_syntax', /Did you mean "\$hp"\?/],
    ["$hp == 'full'", 'type_mismatch', /column 1/],
    ["$mood < 'b'", 'type_mismatch', /column 1/],
    ['$hp = 1', 'bad_syntax', /column 5/],
    ['a & b', 'bad_syntax', /column 3/],
    ['(a || b', 'bad_syntax', /column 8/],
    ['a &&', 'bad_syntax', /column 5/],
    ['$hp + 1 > 2', 'bad_syntax', /column 5/],
    ['!$hp == 1', 'bad_syntax', /binds tighter/],
    ['process.exit(1)', 'bad_syntax', /column 13/],
  ])('%j does not load', (when, code, message) => {
    expect(mistakesIn(asking(when), world)).toEqual([
      { code, where: 'asked.when', message: expect.stringMatching(message) },
    ]);
  });

  test.each([
    [`${'('.repeat(10_000)}a${')'.repeat(10_000)}`, /at most 4000 characters/],
    [`${'('.repeat(1000)}a${')'.repeat(1000)}`, /nests at most 64 deep/],
    [`${'!'.repeat(3000)}a`, /nests at most 64 deep/],
  ])('that is too deep is refused (%#)', (when, message) => {
    expect(mistakesIn(asking(when), world)[0]?.message).toMatch(message);
  });
});

test('any string either loads as a condition and a template, or is a mistake with a column', () => {
  const pieces = [
    'a',
    '$hp',
    '$',
    '!',
    '&&',
    '||',
    '(',
    ')',
    '==',
    '<',
    "'",
    '"',
    '-',
    '.',
    '1',
    ' ',
    '{{',
    '}}',
    'char',
  ];
  const strings = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...pieces), maxLength: 20 }),
  );
  fc.assert(
    fc.property(strings, (text) => {
      for (const { message } of mistakesIn([{ kind: 'context', name: 'asked', when: text, text }], world)) {
        expect(message).toMatch(/^column \d+: /);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe('a template', () => {
  test('fills in names, variables and arguments, with or without spaces', async () => {
    const bet = inn.button({
      name: 'bet',
      label: 'Bet',
      arguments: { sides: z.int(), against: inn.playerArgument() },
      note: '{{char}}, {{ user }}, {{ roles.bard }}, {{$gold}}, {{ $shelf }}, {{ arguments.sides }}, {{ arguments.against }}',
    });
    const scene = await rehearse(inn.scenario([bet]), { players: ['Bo'], variables: { shelf: ['rum', 'gin'] } });
    await scene.press('Ana', 'bet', { sides: 6, against: 'Bo' });
    expect(scene.shown).toEqual(['Mara, Ana, Pell, 10, rum, gin, 6, Bo']);
  });

  test('substitutes once, and never in a string from code', async () => {
    const echo = inn.event({
      name: 'echo',
      arguments: { words: z.string() },
      note: '{{ arguments.words }}',
      run: (_, chat) => chat.note('{{ char }}'),
    });
    const scene = await rehearse(inn.scenario([echo]));
    await scene.trigger('echo', { words: '{{ $pot }} $& $1' });
    expect(scene.shown).toEqual(['{{ $pot }} $& $1', '{{ char }}']);
  });

  test.each([
    ['{{ chr }}', 'Did you mean "char"?'],
    ['{{ roles.brad }}', 'Did you mean "roles.bard"?'],
    ['{{ $gld }}', 'Did you mean "$gold"?'],
    ['{{ arguments.sides }}', 'no placeholder'],
    ['Hello {{ user', 'column 7'],
  ])('%j does not load', (note, message) => {
    expect(mistakesIn([{ kind: 'event', name: 'greet', note }])).toMatchObject([
      { where: 'greet.note', message: expect.stringContaining(message) },
    ]);
  });
});

describe('a function in place of a condition or a template', () => {
  test('reads the chat and the occasion', async () => {
    const crowd = inn.context({
      name: 'crowd',
      when: (chat) => chat.players.length > 1,
      text: (chat, e) => `${e.player?.name} is one of ${chat.players.length}.`,
    });
    const scene = await rehearse(inn.scenario([crowd]));
    await scene.say('Ana', 'Anyone here?');
    expect(told(scene)).not.toContain('is one of');
    await scene.say('Bo', 'Me.');
    expect(told(scene)).toContain('Bo is one of 2.');
  });

  test.each<[string, (chat: { setFlag(flag: string): void; variables: { pot: number; shelf: string[] } }) => unknown]>([
    ['sets a flag', (chat) => chat.setFlag('wears_hat')],
    ['assigns a variable', (chat) => (chat.variables.pot = 5)],
    ['changes a list in place', (chat) => chat.variables.shelf.push('rum')],
    ['throws', () => JSON.parse('{')],
    ['is async', async () => true],
  ])('that %s is logged, counts as false and changes nothing', async (_, when) => {
    const logger = logbook();
    const scene = await quietly(unchecked([{ kind: 'event', name: 'sly', when }]), { logger });
    await scene.say('Ana', 'Hello.');
    expect([scene.fired, scene.flags, scene.variables]).toEqual([[], [], { pot: 0, mood: 'calm', shelf: [] }]);
    expect(scene.shown).toEqual(['Hello.', 'Okay.']);
    expect(logger.lines[0]).toContain('threw');
  });
});
