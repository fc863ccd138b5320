import { claude, createEngine, openStore } from 'stageflag';
import { attach } from 'stageflag/discord';
import { expect, onTestFinished, test } from 'vitest';
import tavern from '../examples/tavern/scenario.ts';
import { createClient, logIn, openDiscord } from './support/discord.ts';
import { startMessages } from './support/messages/server.ts';
import { scratchFile } from './support/stores.ts';

test('a message goes from Discord to Claude and back, and its flag lasts in that channel alone', async () => {
  const discord = await openDiscord();
  const guild = discord.addGuild('The Inn');
  const [taproom, yard] = [guild.addChannel('taproom'), guild.addChannel('yard')];
  const gwen = guild.addMember('Gwen', { permissions: ['ManageChannels'] });
  const ana = guild.addMember('Ana');
  const api = await startMessages();
  onTestFinished(() => api.close());
  const file = scratchFile();

  async function startBot() {
    const store = openStore(`sqlite:${file}`);
    const engine = await createEngine({
      scenarios: [tavern],
      model: claude({ baseURL: api.url, apiKey: api.key }),
      store,
    });
    const client = createClient(discord);
    const plugin = attach(client, engine);
    await logIn(discord, client);
    await plugin.ready;
    const stop = async () => {
      await plugin.close();
      await engine.close();
      await store.disconnect();
      await client.destroy();
    };
    onTestFinished(stop);
    return { engine, plugin, stop };
  }

  /** Plays one turn, and gives its last reply request and its last inference request. */
  async function say(channel, text, ending) {
    api.reply(ending);
    ana.say(channel, text);
    await discord.until(() => channel.messages().some(({ content }) => content.includes(ending)));
    await (await bot.engine.open(channel.id)).settled();
    await bot.plugin.settled();
    const last = (kind) => api.requests.findLast((request) => request.kind === kind);
    return { reply: last('text'), inference: last('inference') };
  }
  const flagsIn = async (channel) => (await (await bot.engine.open(channel.id)).snapshot()).flags;

  let bot = await startBot();
  for (const channel of [taproom, yard]) await gwen.command(channel, 'scene start').answer();
  await discord.until(() => taproom.messages().some(({ author }) => author.username === 'Odile'));

  api.reply({ text: 'Three it is.', calls: [{ name: 'take_bet', input: { gold: 3 } }] });
  api.infer({ picks: { movement: 'sit_down' } });
  const first = await say(taproom, 'Sit down and throw for three gold.', 'The dice have spoken.');
  const [result] = first.reply.results;
  expect(result).toEqual({
    text: expect.stringMatching(/^Ana throws \d+, the house \d+\. That leaves (7|13) gold\.$/),
    failed: false,
  });
  expect(
    taproom
      .messages()
      .slice(-4)
      .map(({ content, embeds }) => embeds[0]?.description ?? content),
  ).toEqual([
    'Three it is.',
    result.text,
    'The dice have spoken.',
    expect.stringContaining('Odile drags a stool to the fire.'),
  ]);
  expect(first.reply.text).not.toContain('Odile is sitting by the fire.');
  expect(first.inference.text).toContain('is asked to sit');
  expect(await flagsIn(taproom)).toEqual(['pose.sitting']);

  const second = await say(taproom, 'Comfortable?', 'Quite.');
  expect(second.reply.text).toContain('Odile is sitting by the fire.');
  expect(second.inference.text).not.toContain('is asked to sit');
  expect(second.inference.text).toContain('is asked to stand');

  const elsewhere = await say(yard, 'Anyone here?', 'Only me.');
  expect(elsewhere.reply.text).not.toMatch(/Odile is sitting|Comfortable/);
  expect(await flagsIn(yard)).toEqual(['pose.standing']);

  const posted = taproom.messages().length;
  await bot.stop();
  bot = await startBot();
  expect(await flagsIn(taproom)).toEqual(['pose.sitting']);
  const third = await say(taproom, 'Still there?', 'Where else?');
  expect(third.reply.text).toContain('Odile is sitting by the fire.');
  expect(third.reply.text).toContain('Comfortable?');
  expect(
    taproom
      .messages()
      .slice(posted)
      .map(({ content }) => content),
  ).toEqual(['Still there?', expect.stringContaining('Three knocks'), 'Where else?']);
  expect([...api.refused, ...discord.refusals]).toEqual([]);
});
