import { z } from 'stageflag';
import { call, rehearse } from 'stageflag/testing';
import { expect, test } from 'vitest';
import { inn, logbook, mistakesIn, quietly, unchecked, uncheckedWorld } from './inn.ts';

test('a faulty condition or derived set is logged once a turn, and is among its problems', async () => {
  const scenario = inn
    .scenario([inn.tool({ name: 'peer', description: 'x', when: () => JSON.parse('{') })])
    .script((chat) => chat.setActions('wares', () => ['Rum'].map((name) => inn.tool({ name, description: 'x' }))));
  const logger = logbook();
  const scene = await rehearse(scenario, { logger });
  await scene.say('Ana', 'Hello.');
  logger.lines.length = 0;
  await scene.say('Ana', 'Hello again.');
  expect(logger.lines).toHaveLength(2);
  expect(scene.problems.toSorted()).toEqual([
    expect.stringMatching(/^peer: .*JSON/),
    expect.stringMatching(/^wares: Rum\.name: a name is/),
  ]);
});

test('in a text, a roll reads as its total and a player as their name', async () => {
  const cast = inn.button({
    name: 'cast',
    label: 'x',
    run: (e, chat) => chat.note(`${e.player}: ${chat.roll('d6+1')}`),
  });
  const scene = await rehearse(inn.scenario([cast]), { rolls: [4] });
  await scene.press('Ana', 'cast');
  expect(scene.shown).toEqual(['Ana: 5']);
});

test('a number of sides is not taken for a roll that always gives it', async () => {
  const scene = await quietly(unchecked([{ kind: 'event', name: 'cast', run: (_, chat) => chat.roll(6) }]));
  await scene.trigger('cast');
  expect(scene.problems).toEqual([expect.stringContaining("such as 'd6'")]);
});

test.each([
  ['z.object around arguments', { arguments: z.object({ sides: z.int() }) }, undefined, 'no z.object'],
  ['one equals sign', { when: '$pot = 1' }, undefined, 'Compare with "=="'],
  ['a property in a condition', { when: '$shelf.length > 0' }, undefined, 'give a function'],
  ['a card that was not awaited', {}, { roles: { host: Promise.resolve({ name: 'Mara' }) } }, 'await'],
  [
    "a player's flag among the chat's first",
    {},
    { player: { flags: ['wet'] }, initialFlags: ['wet'] },
    'player.initialFlags',
  ],
  [
    "the chat's flag among a player's first",
    {},
    { flags: ['wet'], player: { initialFlags: ['wet'] } },
    "world's initialFlags",
  ],
  ['roles in a list', {}, { roles: [{ name: 'Mara' }] }, 'give each role a key'],
])('%s gets one mistake, with its remedy', (_, fields, world, remedy) => {
  const mistakes = mistakesIn([{ kind: 'event', name: 'it', ...fields }], world && uncheckedWorld(world));
  expect(mistakes).toMatchObject([{ message: expect.stringContaining(remedy) }]);
});

test.each([
  ['a world', () => rehearse(inn as never), 'needs a scenario'],
  ['a misspelt option', () => rehearse(inn.scenario([]), { roll: [3] } as never), 'Did you mean "rolls"?'],
  ['a name in place of a list', () => rehearse(inn.scenario([]), { players: 'Ana' } as never), '{ players: ["Ana"] }'],
  ['a roll in place of a list', () => rehearse(inn.scenario([]), { rolls: 6 } as never), '{ rolls: [6] }'],
])('rehearse refuses %s', async (_, start, remedy) => {
  await expect(start()).rejects.toThrow(remedy);
});

test.each([
  ['a misspelt line', ['Ana', 'Sit.', { pick: ['sit'] }], 'Did you mean "picks"?'],
  ['a pick outside a list', ['Ana', 'Sit.', { picks: 'sit' }], 'are a list'],
  ['a reply in place of the lines', ['Ana', 'Sit.', 'No.'], 'must be an object'],
  ['a message with no player', ['Sit.'], 'Name the player first'],
  ['a reply to a name in place of a role', ['Ana', 'Sit.', { replyTo: 'Mara' }], 'no role "Mara"'],
])('a step refuses %s', async (_, given, remedy) => {
  const scene = await rehearse(inn.scenario([]));
  await expect(scene.say(...(given as [string, string]))).rejects.toThrow(remedy);
  expect(scene.shown).toEqual([]);
});

test('a suggestion is one that would work', async () => {
  const scene = await quietly(
    inn.scenario([inn.action({ name: 'sit', description: 'x' }), inn.tool({ name: 'spit', description: 'x' })]),
  );
  await scene.say('Ana', 'Sit.', { reply: [call('sit'), 'There.'] });
  expect(scene.problems).toEqual([expect.stringContaining('Did you mean "spit"?')]);
  const listening = async () =>
    rehearse(inn.scenario([]).script((chat) => chat.addEventListener('tool:spit' as never, () => {})));
  await expect(listening()).rejects.toThrow('Did you mean "action:spit"?');
});

const furnished = inn
  .scenario([
    inn.button({ name: 'ring', label: 'Ring' }),
    inn.button({ name: 'tell', label: 'Tell', arguments: { story: z.string() } }),
    inn.tool({ name: 'pour', description: 'x' }),
    inn.action({ name: 'bow', description: 'x', timing: 'manual' }),
  ])
  .script((chat) => chat.setActions('moves', [{ name: 'wave', description: 'x' }]));

test.each([
  ['a press with no player', (scene) => scene.press('ring'), 'Name the player first'],
  ['a command with no player', (scene) => scene.use('pour', {}), 'Name the player first'],
  ['an answer with no player', (scene) => scene.allow(), 'Name the player first'],
  ['lines in place of arguments', (scene) => scene.press('Ana', 'ring', { reply: 'Yes?' }), 'come after the arguments'],
  ['a misspelt change', (scene) => scene.adjust({ flag: 'cooldown' }), 'Did you mean "flags"?'],
  ['time in messages', (scene) => scene.advance({ seconds: 1, messages: 3 }), 'no field "messages"'],
  ['a tool among the picks', (scene) => scene.say('Ana', 'Ale.', { picks: ['pour'] }), 'call it in the reply'],
  ['a manual action among the picks', (scene) => scene.say('Ana', 'Bow.', { picks: ['bow'] }), 'scene.trigger'],
  [
    'a run-time pick after a reply with no words',
    (scene) => scene.say('Ana', 'Ale.', { picks: ['wave'], reply: [call('pour')] }),
    'no reply had words',
  ],
])('a scene refuses %s', async (_, step, remedy) => {
  await expect(step(await rehearse(furnished))).rejects.toThrow(remedy);
});

test('an argument may share its name with a line', async () => {
  const scene = await rehearse(furnished);
  await scene.press('Ana', 'tell', { story: 'Once.' });
  expect(scene.fired).toEqual(['tell']);
});
