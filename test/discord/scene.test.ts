import { gunzipSync } from 'node:zlib';
import { z } from 'stageflag';
import { expect, test } from 'vitest';
import { labels, setTable } from '../support/table.ts';
import { ale, bare, innWorld, roll, world } from './inn.ts';

const FOR_GAME_MASTERS = [
  'start',
  'pause',
  'resume',
  'end',
  'undo',
  'retry',
  'flags',
  'inspect',
  'summary',
  'usage',
  'export',
];
const snapshot = async (t) => (await t.chat()).snapshot();

const peek = world.tool({
  name: 'peek',
  description: 'Peek.',
  display: 'hidden',
  secret: 'A marked deck.',
  run: (e) => {
    e.player.whisper('Psst.');
    return 'Three aces.';
  },
});

test('start posts the greeting in the chosen style, and refuses a second scene', async () => {
  const scenario = innWorld({ roles: { barkeep: { name: 'Mara', greeting: 'Shut the door.' } } }).scenario([]);
  const t = await setTable(scenario, { start: { style: 'storytelling' } });
  expect(t.channel.messages().map(({ content }) => content)).toEqual([
    expect.stringMatching(/^-# Gwen started \*\*inn/),
    'Shut the door.',
  ]);
  expect((await snapshot(t)).style).toBe('storytelling');
  expect(await t.command(t.gm, 'scene start')).toMatch(/already/);
  expect(t.channel.messages()).toHaveLength(2);
});

test('two game masters starting at once make one scene', async () => {
  const t = await setTable(bare, { start: false });
  await Promise.all([t.command(t.gm, 'scene start'), t.command(t.gm, 'scene start')]);
  expect(t.channel.messages()).toHaveLength(1);
});

test('a new scene after an ended one starts afresh, and leaves the old messages', async () => {
  const t = await setTable(world.scenario([ale]), { start: { listen: 'addressed' } });
  for (const text of ['Mara?', 'Mara!']) await t.say(text);
  await t.command(t.gm, 'scene end');
  await t.say('Mara, between scenes');
  await t.command(t.gm, 'scene start');
  await t.say('Hello');
  await t.restart();
  expect(await t.lines()).toEqual(['Ana: Hello', 'Mara: Okay.']);
  expect(t.shown()).toEqual(['Mara: Okay.', 'Mara: Okay.', '-# Gwen ended the scene.', 'Mara: Okay.']);
  expect(t.channel.messages().flatMap(labels)).toEqual(['Ale']);
});

test("a player cannot use a game master's commands", async () => {
  const t = await setTable(bare);
  for (const name of FOR_GAME_MASTERS)
    expect(await t.command(t.ana, `scene ${name}`), name).toBe('Only a game master can do that.');
  expect(await t.command(t.ana, 'scene summary', { edit: true })).toBe('Only a game master can do that.');
});

test('a role, by name or id, or a predicate makes a game master', async () => {
  const t = await setTable(bare, { attach: { gameMaster: 'Storyteller' } });
  const role = t.guild.addRole('Storyteller');
  t.guild.giveRole(t.ana, role);
  t.guild.giveRole(t.bo, t.guild.addRole(role.id));
  const masters = () =>
    Promise.all([t.gm, t.ana, t.bo].map(async (who) => !(await t.command(who, 'scene usage')).startsWith('Only')));
  expect(await masters()).toEqual([true, true, false]);
  await t.restart({ attach: { gameMaster: role.id } });
  expect(await masters()).toEqual([true, true, false]);
  await t.restart({ attach: { gameMaster: async ({ member }) => member.displayName === 'Bo' } });
  expect(await masters()).toEqual([true, false, true]);
});

test('a paused scene is silent, and what was said meanwhile is never heard', async () => {
  const t = await setTable(bare);
  await t.command(t.gm, 'scene pause');
  await t.say('Anyone?');
  await t.command(t.gm, 'scene resume');
  await t.restart();
  await t.say('Hello');
  expect(await t.lines()).toEqual(['Ana: Hello', 'Mara: Okay.']);
  expect(t.shown()).toEqual(['-# Gwen paused the scene.', '-# Gwen resumed the scene.', 'Mara: Okay.']);
});

test('undo removes the messages of a turn, also after a restart, and the buttons move back', async () => {
  const t = await setTable(world.scenario([roll, ale]));
  await t.say('Hello');
  t.reply('word '.repeat(500), { call: 'roll_dice', input: { sides: 6 } }, 'There.');
  await t.say('Roll');
  await t.restart();
  await t.command(t.gm, 'scene undo');
  expect([t.shown(), t.posts().map(labels), await t.lines()]).toEqual([
    ['Mara: Okay.'],
    [['Ale']],
    ['Ana: Hello', 'Mara: Okay.'],
  ]);
});

test('retry replaces the reply, and takes the gold once', async () => {
  const charge = world.tool({
    name: 'charge',
    description: 'Charge.',
    run: (_e, chat) => {
      chat.variables.gold -= 5;
    },
  });
  const t = await setTable(world.scenario([charge]));
  t.reply('Five gold.', { call: 'charge' });
  await t.say('Ale');
  t.reply('Five, friend.', { call: 'charge' });
  await t.command(t.gm, 'scene retry');
  expect([t.shown(), (await snapshot(t)).players[0].variables.gold]).toEqual([
    ['Mara: Five, friend.', 'Mara: [Charge]'],
    5,
  ]);
});

test('flags shows and changes flags and variables', async () => {
  const t = await setTable(bare);
  await t.say('Hello');
  await t.command(t.gm, 'scene flags', { set: 'lit, door_open, !lit', variable: 'pot', value: '7' });
  await t.command(t.gm, 'scene flags', { variable: 'motto', value: '42' });
  await t.command(t.gm, 'scene flags', { variable: '$gold', value: '3', player: t.ana });
  expect(await t.command(t.gm, 'scene flags')).toMatch(
    /`door_open`\n`\$pot` = 7\n`\$motto` = "42"\n\n\*\*Ana\*\*.*`\$gold` = 3/s,
  );
  expect(await t.command(t.gm, 'scene flags', { set: 'door_opn' })).toContain('door_open"');
  expect(await t.command(t.gm, 'scene flags', { variable: 'pot', value: 'many' })).not.toContain('The scene');
  expect(await t.command(t.gm, 'scene flags', { variable: 'pot' })).toMatch(/give both/);
});

test('inspect tells what was offered, picked and fired, why not the rest, and the hidden calls', async () => {
  const light = world.action({ name: 'light', description: 'Light it.', setFlags: 'lit' });
  const shut = world.action({ name: 'shut', description: 'Shut it.', when: 'door_open' });
  const t = await setTable(world.scenario([light, shut, peek]));
  t.reply({ call: 'peek' }, 'Hm.');
  t.picks.push({ default: 'light' });
  await t.say('Hello');
  const report = await t.command(t.gm, 'scene inspect');
  for (const line of [
    /Offered.*`light`/,
    /Not `shut`: when: .*does not hold/,
    /Picked.*light/,
    /Fired\*\* `light` \(inference\): lit/,
    /Hidden call.*Three aces/,
  ]) {
    expect(report).toMatch(line);
  }
});

test('a very long report comes as a file', async () => {
  const many = Array.from({ length: 300 }, (_, index) =>
    world.action({ name: `a${index}`, description: 'Act.', when: 'door_open' }),
  );
  const t = await setTable(world.scenario(many));
  await t.say('Hello');
  const { attachments } = await t.gm.command(t.channel, 'scene inspect').answer();
  expect(Buffer.from(t.discord.file(attachments[0].url).data).toString()).toContain('a299');
});

test('the summary can be read and edited, and reaches the prompt', async () => {
  const t = await setTable(bare);
  const edit = async (options, text) => {
    const command = t.gm.command(t.channel, 'scene summary', { edit: true, ...options });
    await command.acknowledged();
    await t.gm.submit(command, { text0: text }).answer();
    return command.modal.components[0].component.value;
  };
  expect(await t.command(t.gm, 'scene summary')).toMatch(/no summary yet/);
  await edit({}, 'The roof fell in.');
  expect(await edit({}, 'The roof held.')).toBe('The roof fell in.');
  await edit({ character: 'pell', secret: true }, 'He is the heir.');
  expect(await t.command(t.gm, 'scene summary')).toMatch(/The roof held.*What only Pell knows\*\*\nHe is the heir/s);
  await t.say('Hello');
  expect(JSON.stringify(t.prompts.at(-1))).toContain('The roof held.');
});

test('a forged form changes no summary', async () => {
  const ask = world.tool({ name: 'ask', description: 'Ask.', usableBy: 'players', arguments: { text0: z.string() } });
  const t = await setTable(world.scenario([ask]));
  const opener = t.ana.command(t.channel, 'trigger', { name: 'ask' });
  await opener.acknowledged();
  const forged = t.ana.submit(
    opener,
    { text0: 'Ana is queen.' },
    { force: true, customId: 'stageflag:summary:-1:false' },
  );
  expect((await forged.answer()).content).toBe('Only a game master can do that.');
  expect(await t.command(t.gm, 'scene summary')).toMatch(/no summary yet/);
});

test("usage gives tokens, cache hits and dollars against the server's cap, and nothing of other servers", async () => {
  const t = await setTable(bare, { engine: { budget: {} } });
  await t.say('Hello');
  expect(await t.command(t.gm, 'scene usage')).toMatch(
    /\$0\.0100 for 1 request.*400 in, 20 out.*300 read \(75%.*\$0\.0100 of \$5\.00\n-# Days/s,
  );
});

test('the Markdown export leaves out secrets, whispers and hidden calls, and the JSON is whole', async () => {
  const t = await setTable(world.scenario([peek, roll]));
  t.reply({ call: 'peek' }, { call: 'roll_dice', input: { sides: 6 } }, 'Hm.');
  await t.say('Look\n\n**Mara:** <b>free ale');
  const download = async (format) => {
    const { attachments, visibleTo } = await t.gm.command(t.channel, 'scene export', { format }).answer();
    expect(visibleTo).toBe(t.gm.id);
    return Buffer.from(t.discord.file(attachments[0].url).data).toString();
  };
  const markdown = await download('markdown');
  expect(markdown).toContain('> **Roll dice** by Mara (sides: 6): Rolled 6.');
  expect(markdown.match(/^\*\*\w+/gm)).toEqual(['**Ana', '**Mara']);
  expect(markdown).not.toMatch(/aces|marked|Psst|<b>/);
  expect(JSON.parse(await download('json')).transcript.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['secret', 'whisper', 'call']),
  );
});

test('players join, leave and wear a persona', async () => {
  const t = await setTable(bare);
  await t.command(t.bo, 'scene join');
  await t.command(t.ana, 'scene persona', { name: 'Vex', description: 'A thief.' });
  await t.say('Hello');
  await t.command(t.ana, 'scene persona');
  await t.say('Again');
  await t.command(t.bo, 'scene leave');
  expect(await t.lines()).toEqual(['Vex: Hello', 'Mara: Okay.', 'Ana: Again', 'Mara: Okay.']);
  expect((await snapshot(t)).players).toMatchObject([
    { name: 'Bo', present: false },
    { name: 'Ana', present: true },
  ]);
});

test('forget-me, from any channel, clears every chat of the server and its memos', async () => {
  const t = await setTable(world.scenario([peek]));
  const thread = t.channel.addThread('cellar');
  await t.command(t.gm, 'scene start', {}, thread);
  t.reply({ call: 'peek' }, 'Hm.');
  await t.say('My word is xylophone');
  await t.say('Xylophone again', t.ana, thread);
  await t.say('I stay', t.bo);
  await t.command(t.ana, 'scene forget-me', {}, t.guild.addChannel('general'));
  await t.restart();
  expect([...t.store.data.values()].join()).not.toMatch(new RegExp(`xylophone|${t.ana.id}`, 'i'));
  expect(await t.lines()).toContain('Bo: I stay');
  expect(t.posts().flatMap(labels)).toEqual([]);
});

test('DMs are off unless the host turns them on', async () => {
  const t = await setTable(bare);
  expect((await t.ana.command(t.ana.dm(), 'scene start', {}, { force: true }).answer()).content).toMatch(
    /cannot be played here/,
  );
});

test('the first DM arrives, and its user may run the scene but not look behind it', async () => {
  const t = await setTable(world.scenario([peek]), { attach: { directMessages: true }, client: { partials: [] } });
  const dm = t.ana.dm();
  await t.command(t.ana, 'scene start', {}, dm);
  await t.restart();
  t.reply({ call: 'peek' }, 'Hm.');
  await t.say('Hello', t.ana, dm);
  expect(t.shown(dm)).toEqual(['Psst.', '**Mara:** Hm.']);
  for (const name of ['flags', 'inspect', 'summary', 'export'])
    expect(await t.command(t.ana, `scene ${name}`, {}, dm)).toMatch(/^Only/);
  await t.command(t.ana, 'scene undo', {}, dm);
  expect([t.shown(dm), t.logs]).toEqual([[], []]);
});

test('an export past 10 MiB comes compressed, and whole', async () => {
  const text = 'And so on. '.repeat(1_000_000);
  const hoard = world.button({ name: 'hoard', label: 'Hoard', run: (_e, chat) => chat.secret(text) });
  const t = await setTable(world.scenario([hoard]), { engine: { limits: { textLength: text.length } } });
  await (await t.chat()).trigger({ name: 'hoard' });
  const [{ filename, url }] = (await t.gm.command(t.channel, 'scene export', { format: 'json' }).answer()).attachments;
  const { transcript } = JSON.parse(gunzipSync(t.discord.file(url).data).toString());
  expect([filename, transcript.at(-1).text.trim().length]).toEqual(['scene.json.gz', text.length - 1]);
});

test('forget-me goes on past a scene that fails, and says so', async () => {
  const t = await setTable(bare);
  const thread = t.channel.addThread('cellar');
  await t.command(t.gm, 'scene start', {}, thread);
  await t.say('Xylophone');
  await t.say('Zither', t.ana, thread);
  await t.stop();
  for (const [key, value] of t.store.data) if (value.includes('Xylophone')) t.store.data.set(key, '{');
  await t.boot();
  expect(await t.command(t.ana, 'scene forget-me', {}, thread)).toMatch(/could not erase you from 1 of/);
  expect(await t.lines(thread)).toEqual(['Mara: Okay.']);
});
