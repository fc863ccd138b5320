import { Client, GatewayIntentBits } from 'discord.js';
import { createEngine, openStore } from 'stageflag';
import { attach, intents } from 'stageflag/discord';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createClient, openDiscord } from '../support/discord.ts';
import { gate, setTable } from '../support/table.ts';
import { bare } from './inn.ts';

async function idleEngine() {
  const never = () => Promise.reject(new Error('not asked'));
  const engine = await createEngine({
    scenarios: [bare],
    model: { reply: never, pick: never, write: never },
    store: openStore('memory:'),
  });
  onTestFinished(() => engine.close());
  return engine;
}

const listeners = ({ client }) =>
  [client, client.ws].flatMap((emitter) =>
    emitter.eventNames().map((name) => `${name} ${emitter.listenerCount(name)}`),
  );

test('missing intents are named at once, with the remedy', async () => {
  const [discord, engine] = [await openDiscord(), await idleEngine()];
  const only = (given) => createClient(discord, { intents: given });
  expect(() => attach(only([GatewayIntentBits.Guilds]), engine)).toThrow(
    /GuildMessages, .*MessageContent\..*developer portal/,
  );
  expect(() => attach(only(intents.slice(0, 3)), engine, { directMessages: true })).toThrow(
    expect.objectContaining({ code: 'missing_intent' }),
  );
  await attach(only(intents.slice(0, 3)), engine).close();
});

test.each([
  [{ commands: { scene: 'My Scene' } }, /commands\.scene.*lowercase/],
  [{ commands: { trigger: 'scene' } }, /must differ/],
  [{ gamemaster: 'GM' }, /Did you mean "gameMaster"/],
  [{ directMessages: 'yes' }, /boolean/],
])('the option %j is refused', async (options, message) => {
  const [client, engine] = [createClient(await openDiscord()), await idleEngine()];
  expect(() => attach(client, engine, options)).toThrow(message);
});

test('a Client takes one plugin at a time', async () => {
  const [client, engine] = [createClient(await openDiscord()), await idleEngine()];
  const plugin = attach(client, engine);
  expect(() => attach(client, engine)).toThrow(expect.objectContaining({ code: 'already_attached' }));
  await plugin.close();
  await attach(client, engine).close();
});

test('closing before login resolves ready, and leaves no listener', async () => {
  const client = new Client({ intents, rest: { api: (await openDiscord()).api } });
  const before = listeners({ client });
  const plugin = attach(client, await idleEngine());
  await Promise.all([plugin.close(), plugin.ready, plugin.close()]);
  expect(listeners({ client })).toEqual(before);
});

test('a closed plugin hears nothing, and one attached after login catches up', async () => {
  const t = await setTable(bare);
  await t.plugin.close();
  await t.say('Hello');
  expect(t.shown()).toEqual([]);
  t.plugin = attach(t.client, t.engine);
  await t.plugin.ready;
  await t.settle();
  await t.plugin.close();
  expect(t.shown()).toEqual(['Mara: Okay.']);
});

test('after engine.stop, close shows the turn that was running', async () => {
  const t = await setTable(bare);
  const more = gate();
  t.reply('Last ', more.wait, 'orders.');
  t.ana.say(t.channel, 'Hello');
  await t.discord.until(() => t.posts()[0]);
  const stopping = t.engine.stop();
  more.open();
  await stopping;
  await t.plugin.close();
  expect(t.shown()).toEqual(['Mara: Last orders.']);
});

test('close does not wait for a running turn, which the next start finishes showing', async () => {
  const t = await setTable(bare);
  const more = gate();
  t.reply('Last ', more.wait, 'orders.');
  t.ana.say(t.channel, 'Hello');
  await t.discord.until(() => t.posts()[0]);
  await t.plugin.close();
  more.open();
  await t.engine.close();
  await t.restart();
  expect(t.shown()).toEqual(['Mara: Last orders.']);
});

test('a chat that the host starts in a channel is played there, and its other chats are left alone', async () => {
  const t = await setTable(bare, { start: false });
  await t.engine.start(t.channel.id, 'inn', { origin: { serverId: t.guild.id, channelId: t.channel.id } });
  await (await t.engine.start('web-1', 'inn', { origin: { serverId: t.guild.id } })).send({
    player: { id: 'u', name: 'U' },
    text: 'Hi',
  });
  await t.say('Hello');
  await t.restart();
  expect([t.shown(), await t.engine.chats(t.guild.id), t.discord.refusals]).toEqual([
    ['Mara: Okay.'],
    [t.channel.id, 'web-1'],
    [],
  ]);
});

test("the host's throwing predicate is logged, and lets nobody in", async () => {
  const t = await setTable(bare, { attach: { gameMaster: () => JSON.parse('{') } });
  expect(await t.command(t.ana, 'scene end')).toMatch(/went wrong/);
  expect([(await t.engine.glance(t.channel.id)).status, t.logs.length]).toEqual(['playing', 1]);
});

test('an idle channel leaves memory with its timers, and comes back', async () => {
  const t = await setTable(bare, { start: false });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const listening = listeners(t);
  await t.command(t.gm, 'scene start');
  await t.say('Hello');
  await vi.advanceTimersByTimeAsync(5 * 60_000);
  await t.plugin.settled();
  await vi.advanceTimersByTimeAsync(60_000);
  expect([vi.getTimerCount(), listeners(t)]).toEqual([0, listening]);
  await t.say('Again');
  await t.command(t.gm, 'scene undo');
  await t.command(t.gm, 'scene undo');
  expect([t.shown(), t.channel.webhooks().length]).toEqual([[], 1]);
  expect(t.discord.requests.filter(({ method, path }) => method === 'GET' && path.endsWith('/webhooks'))).toHaveLength(
    2,
  );
});

test('500 channels stream at once, and each gets its own reply whole', async () => {
  const t = await setTable(bare, { start: false, engine: { limits: { modelCalls: 500 } } });
  const channels = Array.from({ length: 500 }, (_, index) => t.guild.addChannel(`table-${index}`));
  await t.flush();
  await Promise.all(
    channels.map(({ id }) => t.engine.start(id, 'inn', { origin: { serverId: t.guild.id, channelId: id } })),
  );
  const all = gate();
  for (const [index, channel] of channels.entries()) {
    t.reply(`Table ${index}: `, all.wait, ...Array(150).fill('ten chars '));
    t.ana.say(channel, 'Hello');
  }
  await expect
    .poll(() => channels.every((channel) => t.posts(channel)[0]), { timeout: 60_000, interval: 200 })
    .toBe(true);
  all.open();
  await t.settle();
  for (const channel of channels) expect([`Ana: Hello`, ...t.shown(channel)]).toEqual(await t.lines(channel));
  expect([t.discord.refusals, t.logs]).toEqual([[], []]);
}, 120_000);
