import { DefaultRestOptions, Partials } from 'discord.js';
import { expect, test } from 'vitest';
import { setTable } from '../support/table.ts';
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
