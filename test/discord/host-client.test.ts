import { DefaultRestOptions, Partials } from 'discord.js';
import { attach } from 'stageflag/discord';
import { describe, expect, test } from 'vitest';
import { gate, setTable } from '../support/table.ts';
import { bare, roll, world } from './inn.ts';

test("every request goes through an agent that the host sets later, and webhooks' limits reach its listener", async () => {
  const agents = [];
  const makeRequest = (url, { dispatcher, ...init }) =>
    agents.push(dispatcher) && DefaultRestOptions.makeRequest(url, init);
  const rateLimits = { webhooks: { limit: 1, windowMs: 1000 } };
  const t = await setTable(bare, { client: { rest: { makeRequest } }, discord: { rateLimits } });
  const proxy = { name: 'proxy' };
  const limited = [];
  t.client.rest.setAgent(proxy).on('rateLimited', ({ route }) => void limited.push(route));
  agents.length = 0;
  t.reply('Long. '.repeat(900));
  await t.say('Hello');
  expect([t.posts().length, new Set(agents)]).toEqual([3, new Set([proxy])]);
  expect(limited.join()).toContain('/webhooks/');
});

test("the making of a webhook counts against the Client's global limit", async () => {
  const t = await setTable(bare, { start: false });
  const authorised = [];
  t.client.rest.on('response', ({ method, route }) => void authorised.push(`${method} ${route}`));
  await t.command(t.gm, 'scene start');
  await t.say('Hello');
  expect(authorised).toContain('POST /channels/:id/webhooks');
});

test("a private follow-up does not make discord.js lose count of a webhook's bucket", async () => {
  const secret = world.button({ name: 'peek', label: 'Peek', run: (e) => e.player.whisper('Psst.') });
  const rateLimits = { webhooks: { limit: 1, windowMs: 400 } };
  const t = await setTable(world.scenario([secret]), { discord: { rateLimits } });
  const chat = await t.chat();
  await t.say('One');
  await t.say('Two');
  const learning = t.discord.refusals.length;
  await t.press(t.ana, t.posts().at(-1), 'Peek');
  await chat.send({ player: { id: t.ana.id, name: 'Ana' }, text: 'Three' });
  await t.settle();
  expect(t.discord.refusals.slice(learning)).toEqual([]);
});

test("a host that sweeps the bot's member and has partial members loses no permission", async () => {
  const t = await setTable(bare, { client: { partials: [Partials.GuildMember] } });
  t.client.sweepers.sweepGuildMembers(() => true);
  await t.say('Hello');
  expect([t.shown(), t.logs]).toEqual([['Mara: Okay.'], []]);
});

test('commands that a later shard erases come back', async () => {
  const t = await setTable(world.scenario([roll]), {
    discord: { shards: 2 },
    client: { shards: [1], shardCount: 2 },
    start: false,
  });
  await t.client.application.commands.set([{ name: 'ping', description: 'Pong' }]);
  await t.plugin.settled();
  expect(t.discord.commands().map(({ name }) => name)).toEqual(['ping', 'scene', 'trigger', 'roll_dice']);
});

describe('a listener of the host that defers every interaction in public', () => {
  const peek = world.button({ name: 'peek', label: 'Peek', run: (e) => e.player.whisper('Psst.') });

  test('makes no private answer public, and the log gives the remedy', async () => {
    const t = await setTable(world.scenario([peek]));
    await t.say('Hello');
    // Discord gets the host's response first.
    t.discord.fail({ match: ({ body }) => body?.type === 6 || body?.data?.flags === 64, delay: 200, times: 2 });
    t.client.on('interactionCreate', (interaction) => interaction.deferReply());
    await t.press(t.ana, t.posts()[0], 'Peek');
    await t.gm.command(t.channel, 'scene flags').acknowledged();
    await t.settle();
    expect(JSON.stringify(t.channel.messages())).not.toMatch(/Psst|pot/);
    expect(t.logs).toMatchObject(Array(2).fill({ message: expect.stringContaining('plugin.owns') }));
  });

  test('can ask which are not its own', async () => {
    const t = await setTable(world.scenario([peek, roll]));
    await t.client.application.commands.create({ name: 'ping', description: 'Pong' });
    await t.say('Hello');
    t.client.on('interactionCreate', async (interaction) => {
      if (!(await t.plugin.owns(interaction))) await interaction.reply('Mine.');
    });
    const [pressed] = await t.press(t.ana, t.posts()[0], 'Peek');
    const answers = [await t.command(t.ana, 'roll_dice', { sides: 6 }), await t.command(t.ana, 'ping')];
    expect([pressed.content, ...answers, t.logs]).toEqual(['Psst.', 'Done.', 'Mine.', []]);
  });
});

describe("a command that the host creates under one of the plugin's names", () => {
  async function expectHosts(t, name) {
    await t.settle();
    const used = t.ana.command(t.channel, name);
    await t.settle();
    expect(t.discord.commands().find((command) => command.name === name).description).toBe('Mine');
    expect([used.acknowledgement, t.logs.at(-1)?.details]).toEqual([undefined, { code: 'command_collision' }]);
  }

  test('is left to the host from then on', async () => {
    const t = await setTable(world.scenario([roll]));
    await t.client.application.commands.create({ name: 'roll_dice', description: 'Mine' });
    await expectHosts(t, 'roll_dice');
  });

  test.each(['create', 'set'])('survives if its %s crosses with the first registering', async (method) => {
    const t = await setTable(bare, { start: false });
    await t.plugin.close();
    await t.client.application.commands.set([]);
    const hosts = gate();
    t.discord.fail({ match: ({ body }) => [body].flat()[0]?.description === 'Mine', delay: hosts.wait });
    // The host's lands after the plugin has read the list, and before its first write.
    t.client.rest.once('response', () => setImmediate(hosts.open));
    t.discord.fail({ match: ({ body }) => body?.name === 'scene' && body.options?.length > 0, delay: 200 });
    const command = { name: 'scene', description: 'Mine' };
    const writing = t.client.application.commands[method](method === 'set' ? [command] : command);
    t.plugin = attach(t.client, t.engine);
    await Promise.all([writing, t.plugin.ready]);
    await expectHosts(t, 'scene');
    await t.plugin.close();
  });
});

test('a token that Discord stops accepting is logged', async () => {
  const t = await setTable(bare);
  t.discord.fail({ match: /^GET .*webhooks/, status: 401, code: 0 });
  t.ana.say(t.channel, 'Hello');
  await expect.poll(() => t.logs[0]).toMatchObject({ level: 'error', message: expect.stringMatching(/token/) });
});
