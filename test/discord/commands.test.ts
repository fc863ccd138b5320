import { Routes } from 'discord.js';
import { z } from 'stageflag';
import { describe, expect, test } from 'vitest';
import { discordProblems } from '#discord-adapter';
import { setTable } from '../support/table.ts';
import { ale, bare, innWorld, roll, world } from './inn.ts';

const writes = (t) => t.discord.requests.filter(({ method, path }) => method !== 'GET' && path.includes('/commands'));
const names = (t) => t.discord.commands().map(({ name }) => name);
const addHosts = (t, body) => t.client.rest.post(Routes.applicationCommands(t.discord.bot.id), { body });

const SPELLS = Array.from({ length: 40 }, (_, index) => `spell${index}`);
const cast = world.tool({
  name: 'cast',
  description: `When {{ char }} casts for {{ user }}. ${'Long. '.repeat(50)}`,
  usableBy: 'players',
  reply: false,
  display: 'pill',
  arguments: {
    note: z.string().max(20).optional(),
    spell: z.enum(SPELLS),
    manaCost: z.int().min(1).max(9),
    range: z.number().optional(),
    loud: z.boolean().optional(),
    school: z.enum(['fire', 'ice']).optional(),
    herbs: z.array(z.enum(['sage', 'rue', 'yew'])).optional(),
    target: world.playerArgument().optional(),
    nothing: z.void(),
  },
  run: ({ arguments: args }) => ({ ...args, target: args.target?.name }),
});

describe('registering', () => {
  test('each argument type becomes its option, and an unchanged restart writes nothing', async () => {
    const t = await setTable(world.scenario([cast]), { start: false });
    const command = t.discord.commands().find(({ name }) => name === 'cast');
    expect(command.description).toMatch(/^When a character casts for a player\. Long/);
    expect(command.options).toMatchObject([
      { name: 'spell', type: 3, required: true, autocomplete: true },
      { name: 'mana_cost', type: 4, required: true, min_value: 1, max_value: 9 },
      { name: 'note', type: 3, max_length: 20 },
      { name: 'range', type: 10 },
      { name: 'loud', type: 5 },
      { name: 'school', choices: [{ value: 'fire' }, { value: 'ice' }] },
      { name: 'herbs', type: 3, autocomplete: true },
      { name: 'target', type: 6 },
    ]);
    await t.restart();
    expect(writes(t).map(({ method }) => method)).toEqual(['POST', 'POST', 'POST']);
  });

  test("stale commands of ours go, and the host's stay, also one with a tool's name", async () => {
    const t = await setTable(world.scenario([cast]));
    await addHosts(t, { name: 'ping', description: 'Pong' });
    await addHosts(t, { name: 'roll_dice', description: "The host's own" });
    await t.restart({ engine: { scenarios: [world.scenario([roll])] } });
    expect(names(t)).toEqual(['scene', 'trigger', 'ping', 'roll_dice']);
    expect(t.logs).toMatchObject([{ message: expect.stringMatching(/its own \/roll_dice.*toolPrefix/) }]);
    const used = t.ana.command(t.channel, 'roll_dice');
    await t.settle();
    expect(used.acknowledgement).toBeUndefined();
  });

  test("a server's own command of the same name is the host's to answer", async () => {
    const t = await setTable(world.scenario([roll]));
    await t.client.rest.post(Routes.applicationGuildCommands(t.discord.bot.id, t.guild.id), {
      body: { name: 'roll_dice', description: 'Ours' },
    });
    const used = t.ana.command(t.channel, 'roll_dice');
    await t.settle();
    expect(used.acknowledgement).toBeUndefined();
  });

  test('they come back by themselves after the host has replaced the list', async () => {
    const t = await setTable(bare);
    await t.client.application.commands.set([{ name: 'ping', description: 'Pong' }]);
    await t.settle();
    expect(names(t)).toEqual(['ping', 'scene', 'trigger']);
  });

  test('of 101 tools the rest register, the overflow is reported, and /trigger reaches it', async () => {
    const tools = Array.from({ length: 101 }, (_, index) =>
      world.tool({ name: `t${index}`, description: 'd'.repeat(300) }),
    );
    const t = await setTable(world.scenario(tools));
    expect([names(t).length, t.discord.refusals]).toEqual([100, []]);
    expect(t.logs).toMatchObject([{ message: expect.stringContaining('none for t98, t99, t100') }]);
    await t.command(t.gm, 'trigger', { name: 't100' });
    expect(t.shown()[0]).toBe('[T100]');
  });

  test('names can be changed', async () => {
    const attach = { commands: { scene: 'story', trigger: 'fire', toolPrefix: 'rp_' } };
    const t = await setTable(world.scenario([roll]), { attach, start: false });
    expect(await t.command(t.ana, 'rp_roll_dice', { sides: 6 })).toContain('/story start');
    await t.command(t.gm, 'story start');
    await t.command(t.ana, 'rp_roll_dice', { sides: 6 });
    expect([names(t), t.shown()[0]]).toEqual([['story', 'fire', 'rp_roll_dice'], '[🎲 Roll dice]']);
  });

  test('only the first shard writes', async () => {
    const t = await setTable(bare, { discord: { shards: 2 }, client: { shards: [1], shardCount: 2 }, start: false });
    expect(writes(t)).toEqual([]);
  });

  test('the check names what Discord cannot hold', () => {
    const tool = (name, args) => world.tool({ name, description: 'Do.', arguments: args });
    const scenario = world.scenario([
      world.button({ name: 'wordy', label: 'w'.repeat(81) }),
      tool('scene'),
      tool(`${'x'.repeat(32)}1`),
      tool(`${'x'.repeat(32)}2`),
      tool('twins', { manaCost: z.int(), mana_cost: z.int() }),
      tool('wide', Object.fromEntries(SPELLS.map((name) => [name, z.int()]))),
    ]);
    expect(discordProblems([scenario]).map(({ code }) => code)).toEqual([
      'long_label',
      'command_collision',
      'command_collision',
      'option_collision',
      'too_many_options',
    ]);
    expect(discordProblems([world.scenario([roll, ale, cast])])).toEqual([]);
  });

  test('choices that would pass the length of a command become autocomplete', async () => {
    const long = z.enum(SPELLS.slice(0, 25).map((spell) => spell.padEnd(90, 'x')));
    const t = await setTable(
      world.scenario([world.tool({ name: 'pick', description: 'Pick.', arguments: { a: long, b: long } })]),
    );
    expect(t.discord.commands()[2].options).toMatchObject([{ autocomplete: true }, { autocomplete: true }]);
  });
});

describe('tool commands', () => {
  test('a card is for all to see, and the character replies to it', async () => {
    const t = await setTable(world.scenario([roll]));
    expect(await t.command(t.ana, 'roll_dice', { sides: 6 })).toBe('Done.');
    expect([t.shown(), t.posts()[0].embeds[0].footer.text]).toEqual([['[🎲 Roll dice]', 'Mara: Okay.'], 'Ana']);
  });

  test('every type arrives as its value, and a bad one is refused privately', async () => {
    const t = await setTable(world.scenario([cast]));
    await t.command(t.bo, 'scene join');
    const given = {
      spell: 'SPELL31',
      mana_cost: 3,
      range: 1.5,
      loud: true,
      school: 'ice',
      herbs: 'sage, yew',
      target: t.bo,
    };
    expect(JSON.parse(await t.command(t.ana, 'cast', given))).toEqual({
      spell: 'spell31',
      manaCost: 3,
      range: 1.5,
      loud: true,
      school: 'ice',
      herbs: ['sage', 'yew'],
      target: 'Bo',
    });
    expect(await t.command(t.ana, 'cast', { spell: 'nope', mana_cost: 3 })).toMatch(/Argument "spell"/);
    expect(t.posts()).toHaveLength(1);
  });

  test('autocomplete narrows long choices, and completes the last of a list', async () => {
    const t = await setTable(world.scenario([cast]));
    const suggest = async (option, typed) => {
      const typing = t.ana.autocomplete(t.channel, 'cast', option, { [option]: typed });
      await typing.acknowledged();
      return typing.choices.map(({ value }) => value);
    };
    expect(await suggest('spell', '')).toHaveLength(25);
    expect(await suggest('spell', 'LL39')).toEqual(['spell39']);
    expect(await suggest('herbs', 'sage,')).toEqual(['sage, rue', 'sage, yew']);
  });

  test('scenarios that share a tool name share its command', async () => {
    const manor = innWorld({ name: 'manor' });
    const other = manor.tool({
      name: 'roll_dice',
      description: 'Roll.',
      usableBy: 'players',
      arguments: { sides: z.enum(['d4', 'd6']), times: z.int() },
      run: (e) => e.arguments.sides,
    });
    const t = await setTable([world.scenario([roll, cast]), manor.scenario([other])], { start: { scenario: 'inn' } });
    const hall = t.guild.addChannel('hall');
    await t.command(t.gm, 'scene start', { scenario: 'manor' }, hall);
    await t.command(t.ana, 'roll_dice', { sides: '8' });
    await t.command(t.ana, 'roll_dice', { sides: 'd4', times: 1 }, hall);
    expect([t.channel, hall].map((where) => t.posts(where)[0].embeds[0].description)).toEqual(['Rolled 8.', 'd4']);
    expect(await t.command(t.ana, 'cast', { spell: 'spell1', mana_cost: 1 }, hall)).toMatch(
      /not available|no such|There is no/i,
    );
  });
});

describe('/trigger', () => {
  const smite = world.tool({ name: 'smite', description: 'Smite.', arguments: { how: z.enum(SPELLS) } });
  const thunder = world.action({ name: 'thunder', description: 'Boom.', timing: 'manual', note: 'Boom.' });
  const later = world.button({ name: 'later', label: 'Later', when: 'lit' });

  test('suggests only what the caller may use now, run-time parts included', async () => {
    const scenario = world
      .scenario([roll, smite, thunder, later])
      .script((chat) => chat.setActions('extra', () => [{ name: 'wave', description: 'Wave.' }]));
    const t = await setTable(scenario);
    const suggest = async (who, command, option) => {
      const typing = who.autocomplete(t.channel, command, option, { [option]: '' });
      await typing.acknowledged();
      return typing.choices.map(({ value }) => value);
    };
    expect(await suggest(t.ana, 'trigger', 'name')).toEqual(['roll_dice']);
    expect(await suggest(t.gm, 'trigger', 'name')).toEqual(['roll_dice', 'smite', 'thunder', 'wave']);
    expect([await suggest(t.ana, 'smite', 'how'), await suggest(t.ana, 'scene flags', 'set')]).toEqual([[], []]);
    expect(await suggest(t.gm, 'scene flags', 'set')).toContain('!door_open');
  });

  test("a player cannot fire a game master's part, or see its form", async () => {
    const t = await setTable(world.scenario([smite, thunder]));
    for (const name of ['thunder', 'smite']) expect(await t.command(t.ana, 'trigger', { name })).not.toBe('Done.');
    await t.command(t.ana, 'smite', { how: 'spell1' });
    expect(t.shown()).toEqual([]);
    await t.command(t.gm, 'trigger', { name: 'thunder' });
    expect(t.shown()).toEqual(['-# Boom.']);
  });

  test('takes arguments as text', async () => {
    const t = await setTable(world.scenario([roll, cast]));
    await t.command(t.ana, 'trigger', { name: 'roll_dice', arguments: '12' });
    expect(t.posts()[0].embeds[0].description).toBe('Rolled 12.');
    const result = await t.command(t.ana, 'trigger', {
      name: 'cast',
      arguments: `spell=spell2; manaCost = 4; note=a; b; target=<@${t.ana.id}>`,
    });
    expect(JSON.parse(result)).toEqual({ spell: 'spell2', manaCost: 4, note: 'a; b', target: 'Ana' });
  });

  test('missing arguments open a form, which takes more than five', async () => {
    const t = await setTable(world.scenario([cast]));
    const command = t.ana.command(t.channel, 'trigger', { name: 'cast', arguments: 'spell=spell2' });
    expect(await command.acknowledged()).toBe('modal');
    const answer = await t.ana
      .submit(command, { 'Mana cost': '4', 'Other arguments': 'loud=yes\nschool=\nherbs=rue, yew' })
      .answer();
    expect(JSON.parse(answer.content)).toEqual({ spell: 'spell2', manaCost: 4, loud: true, herbs: ['rue', 'yew'] });
  });

  test('a form has menus for choices, yes or no, and players', async () => {
    const args = {
      school: z.enum(['fire', 'ice']),
      herbs: z.array(z.enum(['sage, dried', 'rue'])),
      loud: z.boolean(),
      target: world.playerArgument(),
    };
    const brew = world.tool({
      name: 'brew',
      description: 'Brew.',
      display: 'pill',
      arguments: args,
      run: (e) => ({ ...e.arguments, target: e.arguments.target.name }),
    });
    const t = await setTable(world.scenario([brew]));
    const command = t.gm.command(t.channel, 'trigger', { name: 'brew' });
    await command.acknowledged();
    const answer = await t.gm
      .submit(command, { school: 'ice', herbs: ['sage, dried', 'rue'], loud: 'no', target: t.gm.id })
      .answer();
    expect(JSON.parse(answer.content)).toEqual({
      school: 'ice',
      herbs: ['sage, dried', 'rue'],
      loud: false,
      target: 'Gwen',
    });
  });
});
