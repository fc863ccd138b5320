import { call, rehearse } from 'stageflag/testing';
import { expect, test } from 'vitest';
import tavern from './scenario.ts';

test('Odile sits when asked, and the next prompt says so', async () => {
  const scene = await rehearse(tavern);
  await scene.say('Ana', 'Come and sit by the fire.', { picks: ['sit_down'] });
  expect(scene.flags).toEqual(['pose.sitting']);
  expect(scene.offered()).not.toContain('sit_down');

  await scene.say('Ana', 'Comfortable?');
  expect(scene.prompts.find(({ kind }) => kind === 'reply')?.text).toContain('Odile is sitting by the fire.');
});

test('a player can roll a die by command', async () => {
  const scene = await rehearse(tavern, { rolls: [4] });
  await scene.use('Ana', 'roll_dice', { sides: 6 });
  expect(scene.calls).toMatchObject([{ name: 'roll_dice', result: 'The d6 shows 4.' }]);
});

test('a bet changes only the purse of whoever made it, and ties go to the house', async () => {
  const scene = await rehearse(tavern, { players: ['Ana', 'Ben'], rolls: [6, 6, 1, 1, 3, 3, 3, 3] });
  await scene.say('Ana', 'I bet 4 gold.', { reply: [call('take_bet', { gold: 4 }), 'Luck.'] });
  await scene.use('Ben', 'take_bet', { gold: 3 });
  expect(scene.player('Ana').variables.gold).toBe(14);
  expect(scene.player('Ben').variables.gold).toBe(7);
});

test('nobody can bet more than they hold', async () => {
  const scene = await rehearse(tavern);
  expect(await scene.use('Ana', 'take_bet', { gold: 11 })).toMatchObject({ ok: false });
  expect(scene.player('Ana').variables.gold).toBe(10);
});

test('an insult stops the betting until someone apologises', async () => {
  const scene = await rehearse(tavern);
  await scene.say('Ana', 'You cheat!', { picks: ['take_offence'] });
  expect(scene.offered()).not.toContain('take_bet');
  await scene.say('Ana', 'Sorry.', { picks: ['warm_up'] });
  expect(scene.offered()).toContain('take_bet');
});

test('the key costs nothing until the buyer allows it, and then the goose is loose', async () => {
  const scene = await rehearse(tavern);
  const askForKey = () => scene.say('Ana', 'The cellar key, please.', { reply: [call('sell_key'), 'Well.'] });
  await askForKey();
  await scene.deny('Ana');
  expect(scene.player('Ana').variables.gold).toBe(10);

  await askForKey();
  await scene.allow('Ana');
  expect(scene.player('Ana').variables.gold).toBe(5);
  expect(scene.onStage).toContain('goose');
  expect(scene.buttons.map(({ name }) => name)).toContain('grab_goose');
});

test('ale gives a second die for catching the goose, and the catch pays', async () => {
  const scene = await rehearse(tavern, { flags: ['cellar_open'], rolls: [3, 3, 18] });
  await scene.press('Ana', 'grab_goose');
  expect(scene.flags).not.toContain('goose_caught');

  await scene.press('Ana', 'buy_ale');
  await scene.press('Ana', 'grab_goose');
  expect(scene.flags).toContain('goose_caught');
  expect(scene.player('Ana').variables.gold).toBe(28);
});

test('a player with no gold can work for some', async () => {
  const scene = await rehearse(tavern, { variables: { gold: 0 } });
  expect(await scene.press('Ana', 'buy_ale')).toMatchObject({ ok: false });
  await scene.press('Ana', 'wash_mugs');
  expect(scene.player('Ana').variables.gold).toBe(1);
});

test('the cellar knocks once if nobody opens it', async () => {
  const scene = await rehearse(tavern);
  for (let turn = 0; turn < 8; turn++) await scene.say('Ana', 'Some weather.');
  expect(scene.shown.filter((line) => line.includes('Three knocks'))).toHaveLength(1);
});
