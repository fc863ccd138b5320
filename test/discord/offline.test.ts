import { Options } from 'discord.js';
import { attach } from 'stageflag/discord';
import { describe, expect, test } from 'vitest';
import { gate, labels, setTable } from '../support/table.ts';
import { ale, bare, innWorld, roll, world } from './inn.ts';

describe('what changed while the bot was offline', () => {
  test('edits and deletions reach the transcript before the next reply, and only once', async () => {
    const t = await setTable(bare);
    const [typo, regret] = [await t.say('Helo'), await t.say('Xylophone')];
    t.reply('Zither.');
    await t.say('Rude');
    await t.stop();
    t.ana.edit(typo, 'Hello');
    t.ana.delete(regret);
    t.channel.deleteMessages(t.posts().at(-1));
    await t.boot();
    await t.say('Back');
    expect((await t.lines()).join('|')).toBe('Ana: Hello|Mara: Okay.|Mara: Okay.|Ana: Rude|Ana: Back|Mara: Okay.');
    expect(JSON.stringify(t.prompts.at(-1))).not.toMatch(/Helo|Xylophone|Zither/);

    await (await t.chat()).edit(typo.id, { text: 'Good day' });
    await t.restart();
    await t.say('Again');
    expect((await t.lines())[0]).toBe('Ana: Good day');
  });

  test('edits and deletions are found further back than one page of history', async () => {
    const t = await setTable(bare);
    const [typo, regret] = [await t.say('Helo'), await t.say('Xylophone')];
    for (let count = 0; count < 250; count++) t.bo.say(t.channel, '((chatter))');
    await t.settle();
    await t.stop();
    t.ana.edit(typo, 'Hello');
    t.ana.delete(regret);
    await t.boot();
    await t.say('Back');
    expect((await t.lines()).filter((line) => line.startsWith('Ana'))).toEqual(['Ana: Hello', 'Ana: Back']);
  });

  test('an edit that the bot missed is found, though it heard a later one', async () => {
    const t = await setTable(bare);
    const [first, second] = [await t.say('Wun'), await t.say('Too')];
    t.store.fail('throws');
    t.ana.edit(first, 'One');
    await t.settle();
    t.store.recover();
    t.ana.edit(second, 'Two');
    await t.say('Three');
    await t.restart();
    await t.say('Four');
    expect((await t.lines()).filter((line) => line.startsWith('Ana')).join()).toBe(
      'Ana: One,Ana: Two,Ana: Three,Ana: Four',
    );
  });

  test('of more than 500 missed messages the newest are heard, and the channel is told', async () => {
    const t = await setTable(bare);
    await t.stop();
    t.ana.say(t.channel, 'Long ago');
    for (let count = 0; count < 520; count++) t.bo.say(t.channel, count === 30 ? 'Earlier' : '((chatter))');
    t.ana.say(t.channel, 'Just now');
    await t.boot();
    await t.restart();
    expect(await t.lines()).toEqual(['Bo: Earlier', 'Ana: Just now', 'Mara: Okay.']);
    expect(t.shown()).toEqual([expect.stringMatching(/only the newest/), 'Mara: Okay.']);
  });

  test("a missed message outlasts a failure to look up its author's nickname", async () => {
    const t = await setTable(bare);
    const cy = t.guild.addMember('cy1990', { nick: 'Cy' });
    await t.stop();
    cy.say(t.channel, 'Hello');
    t.discord.fail({ match: /^GET .*members/, status: 503, times: 5 });
    await t.boot({ client: { makeCache: Options.cacheWithLimits({ GuildMemberManager: 0 }) } });
    expect(await t.lines()).toEqual(['Cy: Hello', 'Mara: Okay.']);
  });

  test('a leftover message with the same text as a later one does not take its place', async () => {
    const t = await setTable(bare);
    const memo = await t.engine.memos.read(t.channel.id);
    for (const word of ['Old', 'New'])
      t.reply(`${`${word} `.repeat(490)}\n\nThe end of it, which is long enough for a second message.`);
    await t.say('Hello');
    await t.plugin.close();
    await t.engine.memos.write(t.channel.id, memo);
    await (await t.chat()).retry();
    await t.restart();
    expect(t.shown().map((line) => line.slice(0, 13))).toEqual(['Mara: New New', 'Mara: The end']);
  });

  test('a chat that is deleted while it catches up is given up', async () => {
    const t = await setTable(bare);
    await t.say('Hello');
    await t.plugin.close();
    await (await t.chat()).send({ player: { id: t.ana.id, name: 'Ana' }, text: 'Unseen' });
    const open = async (id) => {
      const chat = await t.engine.open(id);
      await t.engine.delete(id);
      return chat;
    };
    const plugin = attach(t.client, { ...t.engine, open });
    await plugin.settled();
    await plugin.close();
    expect([t.shown(), t.logs]).toEqual([['Mara: Okay.'], []]);
  });

  test.each([
    ['cannot be read', (t) => t.channel.denyBot(['ReadMessageHistory'], { silently: true })],
    ['has scrolled on', (t) => Array.from({ length: 520 }, () => t.bo.say(t.channel, '((chatter))'))],
  ])('a history that %s erases nothing', async (_name, change) => {
    const t = await setTable(bare);
    await t.say('One');
    await t.stop();
    change(t);
    await t.boot();
    await t.say('Two');
    expect(await t.lines()).toEqual(['Ana: One', 'Mara: Okay.', 'Ana: Two', 'Mara: Okay.']);
  });

  test('a message whose turn a crash cut short can be deleted, as can one whose deletion was waiting', async () => {
    const t = await setTable(bare);
    t.ana.delete(await t.say('Xylophone'));
    t.reply('Half', gate().wait);
    const unanswered = t.ana.say(t.channel, 'Zither');
    await t.discord.until(() => t.posts()[1]);
    await t.crash();
    t.ana.delete(unanswered);
    await t.boot();
    expect(await t.lines()).toEqual(['Mara: Okay.']);
  });

  test('a crash just after a message is stored does not hide its deletion', async () => {
    const t = await setTable(bare);
    let stored = [];
    (await t.chat()).subscribe(({ type }) => {
      if (type === 'accepted') stored = [...t.store.data];
    });
    const regret = await t.say('Xylophone');
    await t.stop();
    t.store.data.clear();
    for (const [key, value] of stored) t.store.data.set(key, value);
    t.ana.delete(regret);
    await t.boot();
    expect([...t.store.data.values()].join()).not.toContain('Xylophone');
  });

  test('what was said in a paused scene is not heard when it resumes', async () => {
    const t = await setTable(bare);
    await t.command(t.gm, 'scene pause');
    await t.stop();
    t.ana.say(t.channel, 'Off the record');
    await t.boot();
    await t.command(t.gm, 'scene resume');
    await t.restart();
    expect(await t.lines()).toEqual([]);
  });

  test('the buttons of an edited scenario are redrawn at once', async () => {
    const t = await setTable(world.scenario([ale]));
    await t.say('Hello');
    const engine = { scenarios: [world.scenario([world.button({ name: 'buy_ale', label: 'Cider' })])] };
    await t.restart({ engine });
    expect(t.channel.messages().flatMap(labels)).toEqual(['Cider']);
    await t.restart({ engine });
    expect(t.engine.stats().chatsInMemory).toBe(0);
  });

  test('a scene whose scenario is gone loses its buttons, and can be ended and replaced', async () => {
    const t = await setTable(world.scenario([ale]));
    const thread = t.channel.addThread('cellar');
    await t.command(t.gm, 'scene start', {}, thread);
    for (const where of [t.channel, thread]) await t.say('Xylophone', t.ana, where);
    await t.restart({ engine: { scenarios: [innWorld({ name: 'hostel' }).scenario([])] } });
    expect(t.channel.messages().flatMap(labels)).toEqual([]);
    expect(await t.command(t.gm, 'scene resume')).toMatch(/no longer has the scenario "inn".*end it/);
    await t.command(t.gm, 'scene end');
    expect(await t.command(t.gm, 'scene start')).toBe('The scene has started.');
    await t.say('Xylophone again');
    expect([(await t.chat()).scenario.name, await t.lines()]).toEqual([
      'hostel',
      ['Ana: Xylophone again', 'Mara: Okay.'],
    ]);
    await t.command(t.ana, 'scene forget-me');
    expect([...t.store.data.values()].join()).not.toMatch(/xylophone/i);
  });

  test('scenes catch up at most ten a second', async () => {
    const t = await setTable(bare, { start: false });
    const channels = Array.from({ length: 8 }, (_, index) => t.guild.addChannel(`room-${index}`));
    for (const channel of channels) await t.command(t.gm, 'scene start', {}, channel);
    await t.stop();
    for (const channel of channels) t.ana.say(channel, 'Anyone?');
    await t.boot();
    const reads = t.discord.requests.filter(({ method, route }) => method === 'GET' && route.endsWith('/messages'));
    expect(channels.flatMap(t.shown)).toEqual(Array(8).fill('Mara: Okay.'));
    expect(reads.at(-1).at - t.client.readyTimestamp).toBeGreaterThan(650);
  });

  test("one server's outage costs the other servers' scenes nothing", async () => {
    const t = await setTable(bare);
    await t.say('One');
    const other = t.discord.addGuild('Flaky');
    other.setAvailable(false);
    await t.settle();
    const before = t.discord.requests.length;
    other.setAvailable(true);
    await t.say('Two');
    expect(t.discord.requests.slice(before).map(({ method }) => method)).not.toContain('GET');
  });

  test('a Client with two shards catches up in the servers of both', async () => {
    const t = await setTable(bare, { discord: { shards: 2 }, client: { shards: 'auto' }, start: false });
    const seats = new Map();
    while (seats.size < 2) {
      const guild = t.discord.addGuild('Another');
      const channel = guild.addChannel('hall');
      await expect.poll(() => t.client.channels.cache.has(channel.id)).toBe(true);
      const gm = guild.addMember('Gus', { permissions: ['ManageChannels'] });
      await gm.command(channel, 'scene start').answer();
      seats.set(t.client.guilds.cache.get(guild.id).shardId, { gm, channel });
    }
    await t.stop();
    for (const { gm, channel } of seats.values()) gm.say(channel, 'Anyone?');
    await t.boot();
    expect([...seats.values()].flatMap(({ channel }) => t.shown(channel))).toEqual(['Mara: Okay.', 'Mara: Okay.']);
  });
});

test.each(['the next turn', 'a restart'])(
  'what the bot was not allowed to post appears at %s, in order',
  async (when) => {
    const calls = [];
    const t = await setTable(world.scenario([roll]), { attach: { onToolCall: ({ name }) => calls.push(name) } });
    const denied = gate();
    t.reply(denied.wait, { call: 'roll_dice', input: { sides: 6 } }, 'Six.');
    t.ana.say(t.channel, 'Roll');
    await t.flush();
    t.channel.denyBot(['SendMessages', 'ManageWebhooks']);
    await t.flush();
    denied.open();
    await t.settle();
    expect(t.shown()).toEqual([]);
    t.channel.denyBot([]);
    if (when === 'a restart') await t.restart().then(() => expect(t.shown()).toHaveLength(2));
    await t.say('Well?');
    expect([t.shown(), calls]).toEqual([['Mara: [🎲 Roll dice]', 'Mara: Six.', 'Mara: Okay.'], ['roll_dice']]);
  },
);

test('a thread that was swept from the cache, and hidden when first asked for, is still played', async () => {
  const t = await setTable(bare, { start: false });
  const thread = t.channel.addThread('cellar');
  await t.command(t.gm, 'scene start', {}, thread);
  await t.restart();
  t.client.sweepers.sweepThreads(() => true);
  t.discord.fail({ match: ({ route }) => route === '/channels/:channel', status: 403, code: 50001 });
  await t.say('Hello', t.ana, thread);
  expect(t.shown(thread)).toEqual(['Mara: Okay.']);
});
