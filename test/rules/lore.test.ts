import { rehearse } from 'stageflag/testing';
import { expect, test } from 'vitest';
import { told, unchecked, uncheckedWorld } from './inn.ts';

async function library(lore: object[], world: object = {}, parts: object[] = []) {
  const scene = await rehearse(unchecked(parts, uncheckedWorld({ lore, ...world })));
  const ask = async (text: string, reply?: string) => {
    await scene.say('Ana', text, { reply });
    return told(scene).match(/(?<=LORE )\w+/g) ?? [];
  };
  return { scene, ask };
}

test.each([
  [['wyrm'], 'The WYRM sleeps.', true],
  [['wyrm'], 'Wyrmwood tea?', false],
  [['salt mine', 'pit'], 'To the salt mine!', true],
  [['café'], 'The cafe\u0301.', true],
  [['c++'], 'I know c++.', true],
  [[/wyrms?\b/i], 'Two Wyrms.', true],
  [['龙'], '山里有一条龙吗', true],
  [['ドラゴン'], 'あのドラゴンは', true],
  [['wyrm'], '那条wyrm在哪', true],
  [[], 'Anything.', true],
])('the keys %s find %j: %s', async (keys, text, found) => {
  const { ask } = await library([{ keys, text: 'LORE wyrm' }]);
  expect(await ask(text)).toEqual(found ? ['wyrm'] : []);
});

test('a secondary key must be there too', async () => {
  const { ask } = await library([{ keys: ['wyrm'], secondaryKeys: ['egg', 'nest'], scanDepth: 1, text: 'LORE brood' }]);
  expect([await ask('A wyrm.'), await ask('A nest.'), await ask('A wyrm nest.')]).toEqual([[], [], ['brood']]);
});

test("keys are sought in so many recent messages, the characters' too", async () => {
  const { ask } = await library([
    { keys: ['wyrm'], text: 'LORE usual' },
    { keys: ['wyrm'], scanDepth: 2, text: 'LORE shallow' },
  ]);
  await ask('Any news?', 'A wyrm.');
  expect([await ask('Oh.'), await ask('Well.'), await ask('Anyway.')]).toEqual([['usual', 'shallow'], ['usual'], []]);
});

test('lore waits for its flags', async () => {
  const { scene, ask } = await library([{ keys: ['wyrm'], when: 'trusted', text: 'LORE lair' }], {
    flags: ['trusted'],
  });
  expect(await ask('The wyrm?')).toEqual([]);
  await scene.adjust({ flags: 'trusted' });
  expect(await ask('The wyrm?')).toEqual(['lair']);
});

test("a role's lore is for that character, and what players or characters cannot see wakes none", async () => {
  const roles = { host: { name: 'Mara' }, bard: { name: 'Pell', lore: [{ keys: ['wyrm'], text: 'LORE ballad' }] } };
  const hint = { kind: 'event', name: 'hint', match: '.', instructions: 'Ask about the mine.' };
  const { ask } = await library([{ keys: ['mine'], text: 'LORE mine' }], { roles }, [hint]);
  expect([await ask('Mara, the wyrm?'), await ask('Pell?')]).toEqual([[], ['ballad']]);
});

test('lore goes in from low order to high, and the highest is kept when the budget is short', async () => {
  const lore = [300, 100, 200].map((order) => ({ order, text: `LORE n${order} ${'x'.repeat(390)}` }));
  expect(await (await library(lore)).ask('Well?')).toEqual(['n100', 'n200', 'n300']);
  expect(await (await library(lore, { loreTokens: 250 })).ask('Well?')).toEqual(['n200', 'n300']);
});
