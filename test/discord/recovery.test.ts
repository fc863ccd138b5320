import { describe, expect, test } from 'vitest';
import { gate, labels, setTable } from '../support/table.ts';
import { ale, bare, roll, world } from './inn.ts';

const sends = (t) =>
  t.discord.requests.filter(({ method, route }) => method === 'POST' && /^\/webhooks|messages$/.test(route));

describe('a failing Discord loses and doubles nothing', () => {
  const POSTS = /^POST \/(webhooks|channels\/\d+\/messages)/;
  const faults = {
    'a 500 after the message was stored': { match: POSTS, status: 500, afterStoring: true, times: 3 },
    'a 500 before it was': { match: POSTS, status: 500, times: 2 },
    'a 429': { match: POSTS, status: 429, times: 3 },
    'a 500 on an edit': { match: /^PATCH/, status: 502, afterStoring: true, times: 2 },
  };
  for (const denied of [[], ['ManageWebhooks'], ['ReadMessageHistory']]) {
    test.each(Object.keys(faults))(`%s (denied: ${denied})`, async (name) => {
      const t = await setTable(world.scenario([roll, ale]));
      t.channel.denyBot(denied);
      t.discord.fail(faults[name]);
      let created = 0;
      t.discord.onChange(({ action, message }) => {
        if (action === 'create' && message.author.bot) created++;
      });
      t.reply('Again.', { call: 'roll_dice', input: { sides: 6 } }, 'Again.');
      await t.say('Roll');
      expect(t.posts().map(({ content, embeds }) => embeds[0]?.description ?? content.slice(-6))).toEqual([
        'Again.',
        'Rolled 6.',
        'Again.',
      ]);
      expect([created, t.channel.messages().flatMap(labels)]).toEqual([3, ['Ale']]);
    });
  }

  test('an acknowledgement that was stored and answered with a 500 still counts', async () => {
    const t = await setTable(world.scenario([roll]));
    t.discord.fail({ match: /callback/, status: 500, afterStoring: true });
    expect(await t.command(t.ana, 'roll_dice', { sides: 6 })).toBe('Done.');
  });

  test('a command that could not be acknowledged is not run, since its caller will try again', async () => {
    const t = await setTable(world.scenario([roll]));
    t.discord.fail({ match: /callback/, status: 404, code: 10062 });
    t.ana.command(t.channel, 'roll_dice', { sides: 6 });
    await t.settle();
    expect(t.shown()).toEqual([]);
  });

  test.each([true, false])('a dropped gateway (resumable: %s)', async (resumable) => {
    const t = await setTable(bare);
    const more = gate();
    t.reply('First, ', more.wait, 'and last.');
    t.ana.say(t.channel, 'Before');
    await t.discord.until(() => t.posts()[0]);
    t.discord.dropGateway({ resumable });
    t.bo.say(t.channel, 'During');
    more.open();
    await t.discord.until(() => t.posts()[1], 25_000);
    await t.settle();
    expect(await t.lines()).toEqual(['Ana: Before', 'Mara: First, and last.', 'Bo: During', 'Mara: Okay.']);
    expect(t.shown()).toEqual(['Mara: First, and last.', 'Mara: Okay.']);
  });

  test('an outage that outlasts the process is made up for at the next start', async () => {
    const t = await setTable(bare);
    await t.say('One');
    const mend = t.discord.fail({ match: /^POST/, status: 503, times: Infinity });
    t.reply('Late.');
    t.ana.say(t.channel, 'Two');
    await expect.poll(() => t.lines()).toHaveLength(4);
    await t.stop();
    mend();
    await t.boot();
    expect(t.shown()).toEqual(['Mara: Okay.', 'Mara: Late.']);
  });
});

describe('after a restart', () => {
  test('missed messages are heard once each, in order and before live ones, and share one reply', async () => {
    const t = await setTable(bare, { engine: { budget: { inputsPerMinute: 2 } } });
    const cy = t.guild.addMember('cy1990', { nick: 'Cy' });
    await t.stop();
    const missed = Array.from({ length: 120 }, (_, index) => `Line ${index}`);
    for (const text of [...missed, '((ooc))']) cy.say(t.channel, text);
    await t.boot();
    await t.restart();
    expect(await t.lines()).toEqual([...missed.map((text) => `Cy: ${text}`), 'Mara: Okay.']);
  });

  test('a live message waits for the missed ones of its channel', async () => {
    const t = await setTable(bare);
    await t.stop();
    t.ana.say(t.channel, 'Missed');
    const history = gate();
    const spoken = new Promise((resolve) => {
      const match = ({ method, route }) => method === 'GET' && route.endsWith('/messages') && !resolve();
      t.discord.fail({ match, delay: history.wait });
    });
    const booting = t.boot();
    await spoken;
    t.bo.say(t.channel, 'Live');
    history.open();
    await booting;
    expect((await t.lines()).filter((line) => !line.startsWith('Mara'))).toEqual(['Ana: Missed', 'Bo: Live']);
  });

  test('untouched chats are not loaded, and cost no request', async () => {
    const t = await setTable(world.scenario([ale]));
    await t.say('Hello');
    await t.stop();
    const before = t.discord.requests.length;
    await t.boot();
    expect(t.engine.stats().chatsInMemory).toBe(0);
    expect(t.discord.requests.slice(before).map(({ route }) => route)).toEqual([
      '/gateway/bot',
      expect.stringMatching(/commands$/),
    ]);
  });

  test('what was stored or undone with no plugin attached is shown or removed', async () => {
    const t = await setTable(world.scenario([ale]));
    await t.say('Hello');
    await t.plugin.close();
    const chat = await t.chat();
    await chat.undo();
    t.reply('Unseen.');
    await chat.send({ player: { id: t.ana.id, name: 'Ana' }, text: 'Psst' });
    await t.restart();
    expect([t.shown(), t.posts().map(labels)]).toEqual([['Mara: Unseen.'], [['Ale']]]);
  });

  test.each([[[]], [['ManageWebhooks']]])(
    'a reply that a crash cut off is withdrawn, and Retry is offered (denied: %j)',
    async (denied) => {
      const t = await setTable(bare);
      t.channel.denyBot(denied);
      t.reply('I was going to', gate().wait);
      t.ana.say(t.channel, 'Hello');
      await t.discord.until(() => t.posts()[0]);
      await t.client.channels.cache.get(t.channel.id).send("The host's own");
      await t.crash();
      await t.boot();
      expect(t.shown()).toEqual(["The host's own", expect.stringContaining('interrupted')]);
      await t.press(t.ana, t.posts()[1], 'Retry');
      expect(t.posts().map(({ content }) => content.slice(-5))).toEqual(['s own', 'Okay.']);
    },
  );

  test("the host's own webhook may use a character's name", async () => {
    const t = await setTable(bare, { start: false });
    const guild = t.discord.addGuild('Trusting', { botPermissions: ['Administrator'] });
    const channel = guild.addChannel('hall');
    await t.command(guild.addMember('Gus', { permissions: ['ManageChannels'] }), 'scene start', {}, channel);
    await t.plugin.close();
    const webhook = await t.client.channels.cache.get(channel.id).createWebhook({ name: 'announcer' });
    await webhook.send({ username: 'Mara', content: 'Happy hour!' });
    await t.restart();
    expect(t.shown(channel)).toEqual(['Mara: Happy hour!']);
  });

  test.each([1, 2, 3, 4, 5, 6, 7])(
    'a crash at request %i of a turn shows each entry once, and pings once',
    async (count) => {
      const run = (e) => e.player.notify('Your turn.');
      const t = await setTable(
        world.scenario([roll, ale, world.tool({ name: 'nudge', description: 'Nudge.', display: 'pill', run })]),
      );
      await t.say('Hello');
      const stored = gate();
      t.discord.fail({ match: /./, delay: stored.wait });
      t.reply('One.', { call: 'roll_dice', input: { sides: 6 } }, 'Two.', { call: 'nudge' }, 'Three.');
      t.ana.say(t.channel, 'Go');
      await expect.poll(() => t.lines()).toContain('Mara: Three.');
      const before = t.discord.requests.length;
      const pings = [];
      const crashed = new Promise((resolve) =>
        t.discord.onChange(({ type, action, message }) => {
          if (action === 'create') pings.push(...message.pings);
          if (type === 'request' && t.discord.requests.length === before + count) resolve(t.crash());
        }),
      );
      stored.open();
      await crashed;
      await t.boot();
      await t.restart();
      const posts = t.shown().map((line) => line.replace(t.ana.id, 'Ana'));
      expect(posts).toEqual([
        'Mara: Okay.',
        'Mara: One.',
        'Mara: [🎲 Roll dice]',
        'Mara: Two.',
        '<@Ana> Your turn.',
        'Mara: Three.',
      ]);
      expect([t.channel.messages().flatMap(labels), pings]).toEqual([['Nudge', 'Ale'], [t.ana.id]]);
    },
  );
});

describe('clean-up', () => {
  async function twoScenes() {
    const t = await setTable(bare);
    const [thread, other] = [t.channel.addThread('cellar'), t.guild.addChannel('yard')];
    for (const where of [thread, other]) await t.command(t.gm, 'scene start', {}, where);
    thread.setArchived(true);
    await t.settle();
    return { t, thread, other, chats: () => t.engine.chats(t.guild.id) };
  }

  for (const offline of [false, true]) {
    const meanwhile = async (t, change) => {
      if (offline) await t.stop();
      change();
      await (offline ? t.boot() : t.settle());
    };

    test(`a deleted thread takes its chat, and a channel its threads' too (offline: ${offline})`, async () => {
      const { t, thread, other, chats } = await twoScenes();
      const second = other.addThread('shed');
      await t.command(t.gm, 'scene start', {}, second);
      await meanwhile(t, () => second.delete());
      expect(await chats()).toEqual([t.channel.id, thread.id, other.id]);
      await meanwhile(t, () => t.channel.delete());
      expect(await chats()).toEqual([other.id]);
      expect([...t.store.data].join()).not.toMatch(new RegExp(`${t.channel.id}|${thread.id}|${second.id}`));
    });

    test(`leaving a server deletes its chats (offline: ${offline})`, async () => {
      const { t, chats } = await twoScenes();
      await meanwhile(t, () => t.guild.removeBot());
      expect(await chats()).toEqual([]);
    });
  }

  test('an outage or a hidden channel deletes nothing', async () => {
    const { t, chats } = await twoScenes();
    t.guild.setAvailable(false);
    await t.settle();
    await t.restart({ client: { waitGuildTimeout: 100 } });
    t.channel.denyBot(['ViewChannel']);
    t.guild.setAvailable(true);
    await t.settle();
    expect(await chats()).toHaveLength(3);
  });

  test('another bot on the same store deletes nothing', async () => {
    const { t } = await twoScenes();
    await t.stop();
    const other = await setTable(bare, { engine: { store: t.store.keyv }, start: false });
    await other.settle();
    expect(await other.engine.chats(t.guild.id)).toHaveLength(3);
  });
});

describe('the store', () => {
  test('a failure is told to the players once, and play goes on when it is mended', async () => {
    const t = await setTable(bare);
    await t.say('One');
    t.store.fail('throws');
    await t.say('Two');
    await t.say('Three');
    expect(t.shown()).toEqual(['Mara: Okay.', expect.stringContaining('storage')]);
    expect(await t.command(t.gm, 'scene flags', { set: 'lit' })).toMatch(/storage/);
    t.store.recover();
    await t.say('Four');
    expect(await t.lines()).toEqual(['Ana: One', 'Mara: Okay.', 'Ana: Four', 'Mara: Okay.']);
  });

  test('a reply that could not be stored is withdrawn', async () => {
    const t = await setTable(bare);
    const more = gate();
    t.reply('Lost ', more.wait, 'words.');
    t.ana.say(t.channel, 'One');
    await t.discord.until(() => t.posts()[0]);
    t.store.fail('throws');
    more.open();
    await t.settle();
    t.store.recover();
    await t.say('Two');
    expect(t.shown().join()).not.toContain('Lost');
  });

  test('the memo is written for each message and at the end of its turn, holds no text, and stops growing', async () => {
    const t = await setTable(bare);
    const memo = async () => JSON.stringify(await t.engine.memos.read(t.channel.id));
    const { write } = t.engine.memos;
    let writes = 0;
    t.engine.memos.write = (...args) => ++writes && write(...args);
    const sizes = [];
    for (let turn = 0; turn < 36; turn++) {
      t.reply('Xylophone. '.repeat(1080));
      await t.say('Zither');
      sizes.push((await memo()).length);
    }
    expect(sends(t).length).toBeGreaterThan(210);
    expect([writes, await memo()]).toEqual([72, expect.not.stringMatching(/xylophone|zither/i)]);
    expect(sizes.at(-1) - sizes.at(-2)).toBeLessThan(30);
  });
});
