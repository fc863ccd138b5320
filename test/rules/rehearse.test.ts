import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { defineWorld, z } from 'stageflag';
import { call, rehearse } from 'stageflag/testing';
import { expect, test } from 'vitest';
import { inn } from './inn.ts';

const scenario = inn.scenario([
  inn.action({
    name: 'sit_down',
    description: 'x',
    when: '!pose.sitting',
    once: true,
    setFlags: 'wears_hat, pose.sitting',
  }),
  inn.tool({
    name: 'roll_dice',
    description: 'x',
    usableBy: 'players',
    arguments: { sides: z.int() },
    run: (e, chat) => chat.roll(`1d${e.arguments.sides}`).total,
  }),
  inn.tool({ name: 'rob', description: 'x', approval: 'player', setFlags: 'poisoned' }),
]);

test('a scene starts from its options', async () => {
  const world = defineWorld({
    name: 'vault',
    roles: {},
    flags: ['shut', 'lit'],
    initialFlags: ['shut'],
    variables: { pot: z.int().default(0) },
    player: { flags: ['masked'], variables: { gold: z.int().default(0) } },
    host: { code: () => 'stand-in' },
  });
  const crack = world.event({
    name: 'crack',
    run: (_, chat) => chat.note(`${chat.host.code()} ${chat.roll('1d6').total}`),
  });
  const scene = await rehearse(world.scenario([crack]), {
    players: ['Ana'],
    gameMasters: ['Gus'],
    flags: ['!shut', 'lit', 'masked'],
    variables: { pot: 3, gold: 4 },
    rolls: [6],
    host: { code: () => 'real' },
  });
  await scene.use('Gus', 'crack');
  expect(scene).toMatchObject({ flags: ['lit'], variables: { pot: 3 }, shown: ['real 6'] });
  for (const name of ['Ana', 'Gus'])
    expect(scene.player(name)).toMatchObject({ flags: ['masked'], variables: { gold: 4 } });
});

test("a scene plays the host's part too", async () => {
  const hosted = scenario.script((chat) => {
    chat.addEventListener('app:raid', (e) =>
      chat.event(`${e.arguments.size} raid ${chat.origin.serverId}, ${chat.players.length} inside`),
    );
  });
  const scene = await rehearse(hosted, { origin: { serverId: 's1' }, players: ['Ana', 'Bo'] });
  await scene.leave('Bo');
  await scene.dispatch('raid', { size: 12 }, { reply: 'Bar the door!' });
  expect(scene.shown).toEqual(['12 raid s1, 1 inside', 'Bar the door!']);
});

test('a scene tells of the last turn, and of all that has been shown', async () => {
  const scene = await rehearse(scenario, { rolls: [17] });
  await scene.say('Ana', 'Sit, and roll.', {
    picks: ['sit_down'],
    reply: ['Fine.', call('roll_dice', { sides: 20 }), 'There.'],
  });
  expect(scene).toMatchObject({
    flags: ['pose.sitting', 'wears_hat'],
    fired: ['roll_dice', 'sit_down'],
    calls: [{ name: 'roll_dice', arguments: { sides: 20 }, status: 'ok', result: '17' }],
    prompts: [{ kind: 'reply', role: 'host' }, { kind: 'reply' }, { kind: 'inference' }],
  });
  expect([scene.offered(), scene.why('rob')]).toEqual([['roll_dice', 'rob'], undefined]);
  await scene.say('Ana', 'Thanks.');
  expect([scene.fired, scene.calls, scene.prompts.length]).toEqual([[], [], 1]);
  expect(scene.shown).toEqual(['Sit, and roll.', 'Fine.', 'roll_dice: 17', 'There.', 'Thanks.', 'Okay.']);
});

test('retry rolls the same dice, and undo takes the turn back', async () => {
  const scene = await rehearse(scenario);
  const rolling = call('roll_dice', { sides: 1000 });
  await scene.say('Ana', 'Roll.', { reply: [rolling, 'There.'], picks: ['sit_down'] });
  const [, card] = scene.shown;
  await scene.retry({ reply: [rolling, 'Again.'] });
  expect([scene.shown, scene.flags]).toEqual([['Roll.', card, 'Again.'], []]);
  await scene.restart();
  await scene.undo();
  expect(scene.shown).toEqual([]);
});

test('a pick whose layer was never asked throws, and the scene goes on', async () => {
  const scene = await rehearse(scenario, { flags: ['pose.sitting'] });
  await expect(scene.say('Ana', 'Sit.', { picks: ['sit_down'] })).rejects.toMatchObject({ code: 'never_asked' });
  expect(await scene.say('Ana', 'Stay.')).toEqual({ ok: true });
});

test('a pick that is never asked throws from the answer that lets its turn finish', async () => {
  const scene = await rehearse(scenario, { flags: ['pose.sitting'] });
  await scene.say('Ana', 'Sit.', { reply: [call('rob'), 'Ha.'], picks: ['sit_down'] });
  await expect(scene.allow('Ana')).rejects.toMatchObject({ code: 'never_asked' });
});

test('a message that waits behind an approval keeps its own lines', async () => {
  const scene = await rehearse(scenario);
  await scene.say('Ana', 'Hello.', { reply: [call('rob'), 'First.'] });
  await scene.say('Bo', 'Me too.', { reply: 'Second.' });
  await expect(scene.undo()).rejects.toMatchObject({ code: 'approval_pending' });
  await scene.allow('Ana');
  expect(scene.shown).toEqual(['Hello.', 'rob: ok', 'First.', 'Me too.', 'Second.']);
});

test('a misspelt name gets a suggestion', async () => {
  const scene = await rehearse(scenario, { players: ['Ana'] });
  expect(() => scene.why('sit_dwon')).toThrow('Did you mean "sit_down"?');
  expect(() => scene.player('Anna').flags).toThrow('Did you mean "Ana"?');
  await expect(scene.use('Ana', 'sit_dwon')).rejects.toThrow('Did you mean "sit_down"?');
  await expect(scene.say('Ana', 'Sit.', { picks: ['sit_dwon'] })).rejects.toThrow('Did you mean "sit_down"?');
});

test('it works under node:test, whose process then exits by itself', async () => {
  const file = fileURLToPath(new URL('under-node-test.ts', import.meta.url));
  const flags = ['--import=tsx', '--conditions=stageflag-source', '--test-reporter=tap'];
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, file], { timeout: 55_000 });
  expect(stdout).toContain('# pass 1');
}, 60_000);
