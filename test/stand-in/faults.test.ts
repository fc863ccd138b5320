import { expect, test } from 'vitest';
import { openTable } from '../support/discord.ts';
import { openApiInspector } from '../support/openapi.ts';
import { button, many, openBareTable, row } from './table.ts';

const SEND = /^POST \/channels\/\d+\/messages$/;
const HOUR = 3_600_000;

function post(discord, channel) {
  const headers = { Authorization: `Bot ${discord.token}` };
  return fetch(`${discord.api}/v10/channels/${channel.id}/messages`, {
    method: 'POST',
    headers,
    body: '{"content":"a"}',
  });
}

test('a client that ignores the headers gets a 429, in that channel only', async () => {
  const { discord, guild, channel } = await openBareTable({ rateLimits: { messages: { limit: 2, windowMs: HOUR } } });
  const answers = [await post(discord, channel), await post(discord, channel), await post(discord, channel)];
  expect(answers.map((it) => [it.status, it.headers.get('X-RateLimit-Remaining')])).toEqual([
    [200, '1'],
    [200, '0'],
    [429, '0'],
  ]);
  expect((await answers[2].json()).retry_after).toBeGreaterThan(3000);
  expect((await post(discord, guild.addChannel('yard'))).status).toBe(200);
  expect(discord.refusals).toMatchObject([{ status: 429 }]);
});

test('the global limit spans channels', async () => {
  const { discord, guild, channel } = await openBareTable({ rateLimits: { global: { limit: 2, windowMs: HOUR } } });
  await post(discord, channel);
  expect(await (await post(discord, guild.addChannel('yard'))).json()).toMatchObject({ global: true });
});

test('discord.js reads the headers and waits', async () => {
  const { discord, channel, room } = await openBareTable({ rateLimits: { messages: { limit: 3, windowMs: 100 } } });
  for (let n = 0; n < 8; n++) await room.send(`${n}`);
  expect(channel.messages().map((it) => it.content)).toEqual(many(8, String));
  expect(discord.refusals).toEqual([]);
});

test('a 500 after storing doubles a post, unless a nonce is enforced', async () => {
  const { discord, channel, room } = await openBareTable();
  const webhook = await room.createWebhook({ name: 'Cast' });
  const once = { nonce: 'n', enforceNonce: true };
  for (const send of [
    () => room.send('plain'),
    () => room.send({ content: 'nonce', ...once }),
    () => webhook.send({ content: 'webhook', ...once }),
  ]) {
    discord.fail({ match: /^POST/, status: 500, afterStoring: true });
    await send();
  }
  expect(channel.messages().map((it) => it.content)).toEqual(['plain', 'plain', 'nonce', 'webhook', 'webhook']);
  expect(discord.refusals).toEqual([]);
});

test('a fault hits as many requests as asked, until it is withdrawn', async () => {
  const { discord, channel, room } = await openBareTable();
  discord.fail({ match: SEND, status: 429, retryAfterMs: 5, times: 2 });
  await room.send('a');
  expect(discord.requests.slice(-3).map(({ status }) => status)).toEqual([429, 429, 200]);
  const withdraw = discord.fail({
    match: ({ body }) => body.content === 'b',
    status: 400,
    code: 200000,
    times: Infinity,
  });
  await expect(room.send('b')).rejects.toMatchObject({ code: 200000 });
  withdraw();
  await room.send('b');
  expect(channel.messages()).toHaveLength(2);
});

test('a request can be held while the world changes', async () => {
  const { discord, channel, room } = await openBareTable();
  let arrived = false;
  const delay = discord.until(() => arrived).then(() => channel.delete());
  discord.fail({ match: () => (arrived = true), delay });
  await expect(room.send('a')).rejects.toMatchObject({ code: 10003 });
});

test('changes are announced, and a wait that times out names the latest refusal', async () => {
  const { discord, room } = await openBareTable({ logSize: 1 });
  const changes = [];
  const stop = discord.onChange((change) => changes.push(change.action ?? change.type));
  await room.send('a');
  stop();
  await room.send('a'.repeat(2001)).catch(() => {});
  expect(changes).toEqual(['create', 'request']);
  expect(discord.requests).toHaveLength(1);
  await expect(discord.until(() => false, 1)).rejects.toThrow(/refused POST .*content: Must be between 0 and 2000/);
});

test('an inspector can refuse a request', async () => {
  const { room } = await openBareTable({ inspect: ({ body }) => (body?.tts ? 'No speech.' : undefined) });
  await room.send('a');
  await expect(room.send({ content: 'a', tts: true })).rejects.toThrow('No speech.');
});

test.skipIf(!process.env.DISCORD_OPENAPI)(
  "Discord's OpenAPI file passes good requests and stops bad ones",
  async () => {
    const { discord, client, channel, player } = await openTable({ acknowledgeMs: 30_000 });
    const room = client.channels.cache.get(channel.id);
    await client.application.commands.create({
      name: 'a',
      description: 'A.',
      defaultMemberPermissions: ['ManageChannels'],
    });
    const webhook = await room.createWebhook({ name: 'Cast' });
    const message = await webhook.send({ content: 'a', username: 'Mara', components: [row(button('a'))] });
    await webhook.editMessage(message, { embeds: [{ title: 'a' }] });
    await (await room.send({ content: 'a', nonce: 'n', enforceNonce: true, files: [Buffer.from('a')] })).react('🎲');
    client.on('interactionCreate', (it) => it.deferReply({ flags: 64 }).then(() => it.editReply('a')));
    await player.press(message, 'a').answer();
    expect(discord.refusals).toEqual([]);

    const inspect = openApiInspector(process.env.DISCORD_OPENAPI);
    expect(inspect({ method: 'POST', path: '/webhooks/1/t', body: { username: 'a'.repeat(81) } })).toMatch('/username');
    expect(inspect({ method: 'POST', path: '/channels/1/messages', body: { tts: 'yes' } })).toMatch('/tts');
    expect(inspect({ method: 'GET', path: '/nowhere' })).toMatch('no GET /nowhere');
  },
);
