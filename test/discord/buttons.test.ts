import { z } from 'stageflag';
import { expect, test } from 'vitest';
import { buttonsOf, gate, labels, setTable } from '../support/table.ts';
import { ale, world } from './inn.ts';

const open = world.button({ name: 'open_door', label: 'Open', when: '!door_open', setFlags: 'door_open' });
const leave = world.button({ name: 'go_out', label: 'Go out', enabledWhen: 'door_open', note: 'Rain.' });
const gold = async (t) => (await (await t.chat()).snapshot()).players[0].variables.gold;

test('buttons sit under the newest message, leave the older ones, and work after a restart', async () => {
  const t = await setTable(world.scenario([ale]));
  await t.say('Hello');
  await t.restart();
  await t.say('Again');
  expect(t.channel.messages().map(labels)).toEqual([[], [], [], [], ['Ale']]);
  await t.press(t.ana, t.posts()[1], 'Ale');
  expect([await gold(t), t.shown().at(-1), t.posts().map(labels)]).toEqual([
    8,
    '-# An ale slides over.',
    [[], [], ['Ale']],
  ]);
});

test('buttons follow the flags, and a stale or greyed one gets a private answer and changes nothing', async () => {
  const t = await setTable(world.scenario([open, leave]));
  await t.say('Hello');
  const look = () => buttonsOf(t.posts()[0]).map(({ label, disabled }) => `${label}${disabled ? ' (grey)' : ''}`);
  expect(look()).toEqual(['Open', 'Go out (grey)']);
  const [greyed] = await t.press(t.ana, t.posts()[0], 'Go out', true);
  expect(greyed.content).toBe('That is not available right now.');
  expect((await t.press(t.gm, t.posts()[0], 'Go out', true))[0].content).toContain('door_open');
  await t.press(t.ana, t.posts()[0], 'Open');
  expect(look()).toEqual(['Go out']);
  expect(await t.press(t.bo, t.posts()[0], 'stageflag:press:open_door', true)).toMatchObject([{ visibleTo: t.bo.id }]);
  expect(t.shown()).toEqual(['Mara: Okay.']);
});

test('a doubled press is acknowledged, told privately, and pays once', async () => {
  const t = await setTable(world.scenario([ale]));
  await t.say('Hello');
  const busy = gate();
  t.reply('Wait', busy.wait);
  t.ana.say(t.channel, 'Talk');
  await t.discord.until(() => t.posts()[1]);
  await t.ana.press(t.posts()[0], 'Ale').acknowledged();
  await t.flush();
  expect((await t.ana.press(t.posts()[0], 'Ale').answer()).content).toMatch(/already/);
  busy.open();
  await t.settle();
  expect(await gold(t)).toBe(8);
});

test('buttons leave a paused scene, come back, and move when their message is deleted', async () => {
  const t = await setTable(world.scenario([ale]));
  await t.say('Hello');
  await t.command(t.gm, 'scene pause');
  expect(t.channel.messages().flatMap(labels)).toEqual([]);
  await t.command(t.gm, 'scene resume');
  t.channel.deleteMessages(t.posts().at(-1));
  await t.settle();
  expect([t.channel.messages().flatMap(labels), labels(t.posts().at(-1))]).toEqual([['Ale'], ['Ale']]);
});

test('a long name with long arguments stays within a custom id, and asks in a form', async () => {
  const name = 'n'.repeat(64);
  const carve = world.button({
    name,
    label: 'C'.repeat(200),
    arguments: { ['w'.repeat(64)]: z.string() },
    run: (e, chat) => chat.note(Object.values(e.arguments)[0]),
  });
  const t = await setTable(world.scenario([carve]));
  await t.say('Hello');
  const press = t.ana.press(t.posts()[0], buttonsOf(t.posts()[0])[0].custom_id);
  expect(await press.acknowledged()).toBe('modal');
  await t.ana.submit(press, { ['w'.repeat(64)]: 'x'.repeat(1500) }).acknowledged();
  await t.settle();
  expect([t.shown().at(-1), t.discord.refusals]).toEqual([`-# ${'x'.repeat(1500)}`, []]);
});

test('25 buttons get a message of their own beside a pill, and more are reported', async () => {
  const many = Array.from({ length: 27 }, (_, index) =>
    world.button({ name: `b${index}`, label: `B${index}`, emoji: index ? '⚔' : 'sword' }),
  );
  const t = await setTable(
    world.scenario([...many, world.tool({ name: 'peek', description: 'Peek.', display: 'pill' })]),
  );
  t.reply('Look.', { call: 'peek' });
  await t.say('Hello');
  expect(t.posts().map((post) => labels(post).length)).toEqual([1, 25]);
  await t.say('Again');
  expect(t.posts().map((post) => labels(post).length)).toEqual([1, 25]);
  expect([t.logs.map(({ details }) => details.code), t.discord.refusals]).toEqual([
    ['bad_emoji', 'too_many_buttons'],
    [],
  ]);
});

test('a forged id reaches no part that is not the player’s to press', async () => {
  const smite = world.tool({ name: 'smite', description: 'Smite.', arguments: { who: z.string() }, setFlags: 'lit' });
  const thunder = world.event({ name: 'thunder', setFlags: 'lit' });
  const ask = world.button({ name: 'ask', label: 'Ask', arguments: { who: z.string() } });
  const t = await setTable(world.scenario([smite, thunder, ask]));
  await t.say('Hello');
  const ids = [
    'press:thunder',
    'ask:smite',
    'press:__proto__',
    'allow:1-000000000000',
    'pill:',
    'triggered:thunder',
    'summary:-1',
  ];
  for (const id of ids) expect(await t.press(t.ana, t.posts()[0], `stageflag:${id}`, true), id).toHaveLength(1);
  for (const id of ['pressed:smite', 'triggered:smite', 'summary:-1:false', 'allow:x']) {
    const opener = t.ana.press(t.posts()[0], 'Ask');
    await opener.acknowledged();
    const answer = await t.ana.submit(opener, { who: 'Bo' }, { customId: `stageflag:${id}` }).answer();
    expect(answer.visibleTo, id).toBe(t.ana.id);
  }
  const chat = await t.chat();
  expect([(await chat.snapshot()).flags, await chat.summaries(), t.logs]).toEqual([[], [], []]);
});

test('a custom emoji that Discord refuses is left off, and the buttons stay', async () => {
  const toast = world.button({ name: 'toast', label: 'Toast', emoji: '<:ale:123456789012345678>' });
  const t = await setTable(world.scenario([toast]), { start: false });
  t.discord.fail({
    match: ({ body }) => JSON.stringify(body ?? '').includes('"emoji"'),
    times: Infinity,
    status: 400,
    code: 50035,
  });
  await t.command(t.gm, 'scene start');
  await t.say('Hello');
  expect([t.shown(), t.channel.messages().flatMap(labels), t.logs]).toEqual([['Mara: Okay.'], ['Toast'], []]);
});
