import { z } from 'stageflag';
import { describe, expect, it } from 'vitest';
import { check } from '#check';
import { found, plant } from './plant.ts';

const ab = { flags: ['a', 'b'] };
const gold = { variables: { gold: z.int().default(3) } };
const either = { left: { setFlags: 'a, !b' }, right: { setFlags: 'b, !a' }, both: { when: 'a && b' } };
const unrelated = { chatter: { run: (e, chat) => chat.note(`${e.name} ${chat.roll('d6').total}`) } };

describe('a part that can never be offered is an error', () => {
  it.each([
    ['nothing sets its flag', { x: { when: 'a' } }, { flags: ['a'] }, '"a" is never set'],
    ['nothing unsets its flag', { x: { when: '!a' } }, { flags: ['a'], initialFlags: ['a'] }, '"a" is always set'],
    ['only it sets its flag', { x: { when: 'a', setFlags: 'a' } }, { flags: ['a'] }, '"a" is never set'],
    [
      'its setter is disabled',
      { x: { when: 'a' }, y: { setFlags: 'a', disabled: true } },
      { flags: ['a'] },
      'never set',
    ],
    [
      'it needs two of a group',
      { x: { when: 'p.a && p.b' }, y: { setFlags: 'p.a' }, z: { setFlags: 'p.b' } },
      { flags: ['p.a', 'p.b'] },
      'no state',
    ],
    ['its flags are never set together', { left: either.left, right: either.right, x: either.both }, ab, 'no state'],
    ['no code changes its variable', { x: { when: '$gold > 5' } }, gold, '$gold is always 3'],
    [
      'its role is never on stage',
      { x: { role: 'ghost' } },
      { roles: { ghost: { name: 'G', onStage: false } } },
      'never on stage',
    ],
    ['it has no style', { x: { styles: [] } }, {}, 'styles is empty'],
    [
      'its flag is set only in another style',
      { x: { when: 'a', styles: ['roleplay'] }, y: { setFlags: 'a', styles: ['assistant'] } },
      { flags: ['a'] },
      'styles',
    ],
    [
      'its setter fires only once',
      { x: { when: 'a && b' }, y: { once: true, setFlags: 'a' }, z: { when: 'a', setFlags: '!a, b' } },
      ab,
      'no state',
    ],
    ['it is a context', { x: { kind: 'context', text: 'Hm.', when: 'a' } }, { flags: ['a'] }, 'never set'],
  ])('if %s', (_, parts, world, why) => {
    const errors = check(plant(parts, world)).findings.filter(({ severity }) => severity === 'error');
    expect(errors).toEqual([
      { severity: 'error', code: 'never_offered', part: 'x', message: expect.stringContaining(why) },
    ]);
  });

  it('as are the parts that depend on it', () => {
    const parts = { ...either, both: { ...either.both, setFlags: 'c' }, later: { when: 'c' } };
    expect(found(parts, { flags: ['a', 'b', 'c'] })).toEqual(['error never_offered both', 'error never_offered later']);
  });

  it('whatever code there is, if it contradicts itself', () => {
    const parts = {
      x: { when: 'a && !a' },
      y: { when: '$gold > 5 && $gold < 3' },
      z: { when: '$gold > 5 && $gold < 6' },
      code: { run: (_, chat) => helper(chat) },
    };
    expect(found(parts, { flags: ['a'], ...gold })).toEqual(['error never_offered x', 'error never_offered y']);
  });
});

it('finds locks that open only each other', () => {
  expect(found({ x: { activates: 'y' }, y: { activates: 'x' }, key: { activates: 'door' }, door: {} })).toEqual([
    'error lock_never_opened x',
    'error lock_never_opened y',
  ]);
});

it('finds a button that is always grey, and an event whose count never starts', () => {
  const parts = { x: { kind: 'button', label: 'X', enabledWhen: 'a' }, y: { after: { messages: 2, sinceFlag: 'a' } } };
  expect(found(parts, { flags: ['a'] })).toEqual([
    'error never_enabled x',
    'error never_due y',
    'warning flag_never_set',
  ]);
});

describe('nothing is said of', () => {
  it.each([
    ['a disabled part', { x: { disabled: true, when: 'a && !a', setFlags: 'a' } }, { flags: ['a'] }],
    ['a style that is not the default', { x: { styles: ['assistant'] } }, {}],
    ['a part that only a game master fires', { x: { setFlags: 'a' }, y: { when: 'a' } }, { flags: ['a'] }],
    [
      'an event that starts its own count',
      { x: { after: { messages: 2, sinceFlag: 'a' }, setFlags: 'a' } },
      { flags: ['a'] },
    ],
    [
      'a once that is armed again',
      { x: { when: 'a && b' }, y: { once: true, setFlags: 'a' }, z: { when: 'a', setFlags: '!a, b, !_y' } },
      ab,
    ],
    [
      'a condition that is a function',
      { x: { when: (chat) => chat.hasFlag('a') }, y: { setFlags: 'a' } },
      { flags: ['a'] },
    ],
    [
      'a state that takes two players',
      {
        mine: { when: '!open', setFlags: 'marked' },
        theirs: { when: '!marked', setFlags: 'open' },
        x: { when: 'marked && open' },
      },
      { flags: ['open'], player: { flags: ['marked'] } },
    ],
    [
      'a flag that expires',
      { x: { when: 'b && !a' }, y: { setFlags: 'a, b', run: (_, chat) => chat.setFlag('a', { messages: 2 }) } },
      ab,
    ],
    [
      'a flag that a listener sets',
      { x: { when: '开门' } },
      { flags: ['开门'], script: (c) => c.addEventListener('start', () => c.setFlag('\u5f00\u95e8')) },
    ],
    [
      'a flag with a computed name',
      { x: { when: 'p.a', run: (e, chat) => chat.setFlag(`p.${e.name}`) } },
      { flags: ['p.a'] },
    ],
    ['a flag that a helper may set', { x: { when: 'a' }, y: { run: (_, chat) => helper(chat) } }, { flags: ['a'] }],
    [
      'a flag that a helper may give a player',
      { x: { when: 'a' }, y: { run: (e) => helper(e.player) } },
      { player: { flags: ['a'] } },
    ],
    [
      'a variable that code changes',
      { x: { when: '$gold > 5' }, y: { run: (_, { variables }) => variables.gold++ } },
      gold,
    ],
    [
      'a role that code brings on',
      { x: { role: 'g' }, y: { run: (_, chat) => chat.setRoleEnabled('g', true) } },
      { roles: { g: { name: 'G', onStage: false } } },
    ],
    [
      'a flag that a run-time part sets',
      { x: { when: 'a' } },
      { flags: ['a'], script: (chat) => chat.setActions('k', [{ name: 'y', description: 'Y', setFlags: 'a' }]) },
    ],
  ])('%s', (_, parts, world) => {
    expect(found(parts, world)).toEqual([]);
  });
});

it('still warns when some unrelated code could, in principle, change anything', () => {
  const parts = { ...either, rich: { when: '$gold > 5' }, x: { when: 'c' }, lock: { activates: 'lock' }, ...unrelated };
  expect(found(parts, { flags: ['a', 'b', 'c'], ...gold })).toEqual([
    'warning never_offered both',
    'warning never_offered rich',
    'warning never_offered x',
    'warning lock_never_opened lock',
    'warning flag_never_set',
  ]);
});

it('still warns of flags that only rules change when code is handed to a helper', () => {
  expect(found({ ...either, code: { run: (_, chat) => helper(chat) } }, ab)).toEqual(['warning never_offered both']);
});

function helper(holder) {
  holder.setFlag('a');
}
