import { call, rehearse } from 'stageflag/testing';
import { expect, test, vi } from 'vitest';
import dungeon from './scenario.ts';

const players = ['Ana', 'Ben', 'Cy'];

// `rolls` loads the first dice. Initiative takes one for each player, and then one for the monster.
const HEROES_FIRST = [20, 15, 10, 1];

/** Plays as a careful party would: buy what it can, heal the weakest between fights, and attack. */
async function playThrough(party: string[], { careful }: { careful: boolean }) {
  const grantChampionRole = vi.fn(async () => {});
  const scene = await rehearse(dungeon, { players: party, host: { grantChampionRole } });
  const hp = (name: string) => scene.player(name).variables.hp;

  while (!scene.ended && !scene.flags.includes('place.vault')) {
    const [next] = scene.variables.order;
    if (next) {
      expect(await scene.press(next, 'attack')).toMatchObject({ ok: true });
      continue;
    }
    for (const name of careful ? party : []) {
      for (const item of ['sword', 'potion', 'shield']) await scene.press(name, `buy_${item}`);
      const [weakest = name] = party.toSorted((a, b) => hp(a) - hp(b));
      if (hp(weakest) < 9) await scene.press(name, 'heal', { target: weakest });
    }
    expect(await scene.press(party.find(hp) ?? '', 'descend')).toMatchObject({ ok: true });
  }
  return { scene, grantChampionRole };
}

test.each([[players], [[...players, 'Di', 'Eve']]])('a careful party of %j wins', async (party) => {
  const { scene, grantChampionRole } = await playThrough(party, { careful: true });
  expect(scene.shown.join()).toContain('You win!');

  await scene.press('Ben', 'claim_title');
  expect(await scene.undo()).toMatchObject({ code: 'external' });
  await scene.press('Ben', 'claim_title');
  await scene.press('Latecomer', 'claim_title');
  expect(grantChampionRole.mock.calls).toEqual([[undefined, 'Ben']]);

  await scene.advance({ seconds: 10 * 60 });
  expect(scene.ended).toBe(true);
});

test('a party that buys nothing loses', async () => {
  const { scene } = await playThrough(players, { careful: false });
  expect(scene.shown.join()).toContain('You lose.');
  expect(scene.ended).toBe(true);
});

test('turns follow initiative, and nobody acts out of turn', async () => {
  const scene = await rehearse(dungeon, { players, rolls: [10, 20, 15, 1, 12, 5] });
  await scene.say('Ana', 'Down the stairs!', { picks: ['descend'] });
  expect(scene.shown).toContain('Initiative: Ben 20, Cy 15, Ana 10, the Brine Rat 1.');
  expect(await scene.press('Ana', 'attack')).toMatchObject({ message: "It is Ben's turn." });

  await scene.say('Ben', 'I stab it twice.', { reply: [call('attack'), call('attack'), 'Once will do.'] });
  expect(scene.calls.map(({ status }) => status)).toEqual(['ok', 'refused']);
  expect(scene.variables.monster_hp).toBe(21 - 5);
});

test('a player who is away loses the turn, and leaving is no escape', async () => {
  const scene = await rehearse(dungeon, { players, rolls: [...HEROES_FIRST, 1, 1, 20, 4, 1, 1] });
  await scene.press('Ana', 'descend');
  await scene.chat.leave({ id: 'Ana', name: 'Ana' });
  await scene.advance({ seconds: 90 });
  expect(scene.shown).toContain('Ana hesitates, and the moment passes.');

  await scene.press('Ben', 'attack');
  await scene.press('Cy', 'attack');
  expect(scene.player('Ana').variables.hp).toBe(14 - 4);
});

test("healing a friend takes the healer's potion and turn", async () => {
  const scene = await rehearse(dungeon, { players, rolls: [...HEROES_FIRST, 2, 3] });
  await scene.adjust({ player: 'Ben', variables: { hp: 0 } });
  expect(await scene.press('Ana', 'heal', { target: 'Ben' })).toMatchObject({ message: 'Ana has no potion.' });

  await scene.press('Ana', 'buy_potion');
  expect(await scene.press('Ana', 'heal', { target: 'Cy' })).toMatchObject({ message: 'Cy is not hurt.' });

  await scene.press('Ana', 'descend');
  await scene.press('Ana', 'heal', { target: 'Ben' });
  expect(scene.player('Ben').variables.hp).toBe(2 + 3 + 4);
  expect(scene.player('Ana').variables.items).toEqual([]);
  expect(scene.variables.order[0]).toBe('Ben');
});

test('the fallen cannot drink their own potion', async () => {
  const scene = await rehearse(dungeon, { players, variables: { hp: 0, items: ['potion'] } });
  expect(await scene.press('Ana', 'heal', { target: 'Ana' })).toMatchObject({ code: 'not_offered' });
});

test('a ware sells out, and undo puts it back', async () => {
  const scene = await rehearse(dungeon, { players });
  await scene.say('Ana', 'A shield, please.', { reply: [call('buy_shield'), 'Hardly used.'] });
  await scene.press('Ben', 'buy_shield');
  await scene.restart();
  expect(scene.player('Ben').variables).toMatchObject({ gold: 4, items: ['shield'] });
  expect(scene.offered()).not.toContain('buy_shield');

  await scene.undo();
  expect(scene.buttons.map(({ label }) => label)).toContain('Buy shield (6 gold, 1 left)');
});

test('the shop gives no credit, shuts for a fight, and has new stock after it', async () => {
  const scene = await rehearse(dungeon, { players, variables: { gold: 3 }, rolls: [...HEROES_FIRST, 20, 8] });
  expect(await scene.press('Ana', 'buy_potion')).toMatchObject({ message: 'A potion costs 4 gold, and Ana has 3.' });
  expect(scene.offered()).not.toContain('buy_sword');

  await scene.press('Ana', 'descend');
  expect(scene.offered()).not.toContain('buy_potion');

  await scene.adjust({ variables: { monster_hp: 8 } });
  await scene.press('Ana', 'attack');
  expect(await scene.press('Cy', 'buy_sword')).toMatchObject({ ok: true });
});

test('a title that could not be granted can be claimed again', async () => {
  const grantChampionRole = vi.fn().mockRejectedValueOnce(new Error('Missing Permissions'));
  const logger = { ...console, error: vi.fn() };
  const scene = await rehearse(dungeon, { flags: ['place.vault', 'champion'], host: { grantChampionRole }, logger });

  expect(await scene.press('Ana', 'claim_title')).toMatchObject({ code: 'failed' });
  expect(logger.error).toHaveBeenCalledOnce();
  expect(await scene.press('Ana', 'claim_title')).toMatchObject({ ok: true });
});
