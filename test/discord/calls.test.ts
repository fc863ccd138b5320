import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { z } from 'stageflag';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scratchFile } from '../support/stores.ts';
import { buttonsOf, gate, labels, setTable } from '../support/table.ts';
import { roll, world } from './inn.ts';

const tool = (fields) =>
  world.tool({ name: 'peek', description: 'Peek.', usableBy: 'players', run: () => 'Three aces.', ...fields });
const reactions = (message) => (message.reactions ?? []).map(({ emoji }) => emoji.name);

describe('displays', () => {
  test('a card stands where the call happened, with its arguments and result', async () => {
    const t = await setTable(world.scenario([roll]));
    t.reply('Watch.', { call: 'roll_dice', input: { sides: 20 } }, 'There.');
    await t.say('Roll');
    expect(t.shown()).toEqual(['Mara: Watch.', 'Mara: [🎲 Roll dice]', 'Mara: There.']);
    expect(t.posts()[1].embeds[0]).toMatchObject({
      description: 'Rolled 20.',
      fields: [{ name: 'Sides', value: '20' }],
    });
  });

  test('huge arguments and results fit the card, and stay in their fields', async () => {
    const args = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`a${index}`, z.string()]));
    const t = await setTable(world.scenario([tool({ arguments: args, run: () => '😀'.repeat(7000) })]));
    t.reply({
      call: 'peek',
      input: Object.fromEntries(Object.keys(args).map((name) => [name, '**x**\n# [a](b) '.repeat(25)])),
    });
    await t.say('Look');
    expect(t.posts()[0].embeds[0].fields[0].value).toMatch(/^\\\*\\\*x\\\*\\\* # \\\[a\\\]\(b\)/);
    expect(t.discord.refusals).toEqual([]);
  });

  test('a pill is a grey button on the message, which shows the card privately, also after a restart', async () => {
    const t = await setTable(world.scenario([tool({ display: 'pill' })]));
    t.reply('Let me see.', { call: 'peek' }, 'Hm.');
    await t.say('Look');
    expect(t.posts().map(buttonsOf)).toMatchObject([[{ label: 'Peek', style: 2 }], []]);
    await t.restart();
    expect(await t.press(t.bo, t.posts()[0], 'Peek')).toMatchObject([
      { visibleTo: t.bo.id, embeds: [{ description: 'Three aces.' }] },
    ]);
  });

  test('pills with no text before them share a message, five to each', async () => {
    const t = await setTable(world.scenario([tool({ display: 'pill' })]));
    t.reply(...Array(6).fill({ call: 'peek' }));
    await t.say('Look');
    expect(t.posts().map((post) => labels(post).length)).toEqual([5, 1]);
  });

  test('a minimal call is an hourglass while it runs, then its emoji, and undo takes it off', async () => {
    const running = gate();
    const t = await setTable(world.scenario([tool({ display: 'minimal', emoji: '👀', run: () => running.wait })]));
    t.reply({ call: 'peek' }, 'Hm.');
    const asked = t.ana.say(t.channel, 'Look');
    await t.discord.until(() => reactions(t.discord.message(asked))[0] === '⏳');
    running.open();
    await t.settle();
    expect([reactions(t.discord.message(asked)), t.shown()]).toEqual([['👀'], ['Mara: Hm.']]);
    await t.command(t.gm, 'scene undo');
    expect(reactions(t.discord.message(asked))).toEqual([]);
  });

  test("a hidden tool's secret appears nowhere but in the inspector", async () => {
    const t = await setTable(world.scenario([tool({ display: 'hidden', usableBy: undefined })]));
    t.reply('Let me see.', { call: 'peek' }, 'Hm.');
    await t.say('Look');
    const { id } = (await (await t.chat()).transcript()).find(({ kind }) => kind === 'call');
    for (const verb of ['pill', 'whisper', 'details'])
      await t.press(t.ana, t.posts()[0], `stageflag:${verb}:${id}`, true);
    await t.command(t.ana, 'trigger', { name: 'peek' });
    await t.command(t.ana, 'scene inspect');
    expect(JSON.stringify(t.discord.requests)).not.toContain('aces');
    expect(t.discord.commands().map(({ name }) => name)).toEqual(['scene', 'trigger']);
  });

  test('a hidden tool that players may use keeps its result from them', async () => {
    const t = await setTable(world.scenario([tool({ display: 'hidden', reply: false })]));
    const answers = [await t.command(t.ana, 'peek'), await t.command(t.ana, 'trigger', { name: 'peek' })];
    expect([answers, JSON.stringify(t.discord.requests).includes('aces')]).toEqual([['Done.', 'Done.'], false]);
  });

  test.each(['card', 'pill', 'minimal', 'hidden'])(
    "a failed %s call is a red card without the exception's text",
    async (display) => {
      const run = () => Promise.reject(new Error('password'));
      const t = await setTable(world.scenario([tool({ display, run })]));
      t.reply({ call: 'peek' });
      const asked = await t.say('Look');
      expect(t.posts()).toMatchObject([{ embeds: [{ color: 0xed4245, description: 'It failed.' }] }]);
      expect(reactions(t.discord.message(asked))).toEqual([]);
      expect(JSON.stringify(t.discord.requests)).not.toContain('password');
    },
  );
});

describe('approval', () => {
  async function waiting(fields, options) {
    const t = await setTable(world.scenario([tool({ approval: 'player', ...fields })]), options);
    t.reply('May I?', { call: 'peek', input: fields?.arguments && { card: 'joker' } }, 'Hm.');
    t.ana.say(t.channel, 'Look');
    const asking = await t.discord.until(() => t.posts().find((post) => labels(post).includes('Allow')));
    const answerTo = async (who, button) => await who.press(asking, button).answer();
    return { t, asking, answerTo, verdict: () => t.discord.message(asking).embeds[0].description };
  }

  test('only the entitled may answer, the card then says who did, and a late press is told so', async () => {
    const { t, asking, answerTo, verdict } = await waiting();
    expect(await answerTo(t.bo, 'Allow')).toMatchObject({
      visibleTo: t.bo.id,
      content: expect.stringMatching(/^Only/),
    });
    await t.press(t.ana, asking, 'Allow');
    expect([verdict(), labels(t.discord.message(asking))]).toEqual(['Allowed by Ana.', []]);
    expect(t.shown()).toEqual(['Mara: May I?', '[Peek]', 'Mara: [Peek]', 'Mara: Hm.']);
    const [late] = await t.press(t.gm, asking, buttonsOf(asking)[1].custom_id, true);
    expect(late.content).toMatch(/already been answered/);
    await t.command(t.gm, 'scene undo');
    expect(t.shown()).toEqual([]);
  });

  test('an allowed call with no result gets no second card', async () => {
    const t = await setTable(world.scenario([tool({ approval: 'player', reply: false, run: () => {} })]));
    await t.command(t.ana, 'peek');
    await t.press(t.gm, t.posts()[0], 'Allow');
    await t.restart();
    expect(t.posts()).toMatchObject([{ embeds: [{ description: 'Allowed by Gwen.' }] }]);
  });

  test('a game master’s approval is not the acting player’s to give', async () => {
    const { t, asking, answerTo, verdict } = await waiting({ approval: 'gameMaster' });
    expect((await answerTo(t.ana, 'Allow')).content).toMatch(/^Only a game master/);
    await t.press(t.gm, asking, 'Deny');
    expect([verdict(), t.shown()]).toEqual(['Denied by Gwen.', ['Mara: May I?', '[Peek]', 'Mara: Hm.']]);
  });

  test('Allow is acknowledged while the store and the channel are both stuck', async () => {
    const { t, asking } = await waiting();
    await t.flush();
    const stuck = gate();
    t.discord.fail({ match: /\/(channels|webhooks)\//, times: Infinity, delay: stuck.wait });
    t.store.fail('stalls');
    expect(await t.ana.press(asking, 'Allow').acknowledged()).toBe('deferUpdate');
    t.store.recover();
    t.store.landStalled();
    stuck.open();
    await t.discord.until(() => t.shown().includes('Mara: Hm.'));
  });

  test('no answer in time is a denial', async () => {
    const { t, verdict } = await waiting({}, { engine: { limits: { approvalSeconds: 1 } } });
    await t.settle();
    expect(verdict()).toMatch(/Nobody answered/);
  });

  test('a restart is a denial, and takes the buttons away', async () => {
    const { t, asking, verdict } = await waiting();
    await t.restart();
    expect([verdict(), labels(t.discord.message(asking))]).toEqual([expect.stringMatching(/Nobody answered/), []]);
  });

  test("a hidden tool's arguments are only for those who may answer", async () => {
    const { t, asking, answerTo } = await waiting({ display: 'hidden', arguments: { card: z.string() } });
    expect(JSON.stringify([asking, await answerTo(t.bo, 'Details')])).not.toContain('joker');
    expect((await answerTo(t.ana, 'Details')).embeds[0].fields[0].value).toBe('joker');
  });

  test('a command waits for approval while play goes on', async () => {
    const t = await setTable(world.scenario([tool({ approval: 'gameMaster', reply: false })]));
    expect(await t.command(t.ana, 'peek')).toMatch(/waiting/);
    await t.say('Meanwhile', t.bo);
    await t.press(t.gm, t.posts()[0], 'Allow');
    expect(t.shown()).toEqual(['[Peek]', 'Mara: Okay.', '[Peek]']);
  });
});

describe('delivery', () => {
  test.each([
    ['withSpeech', ['Mara: Listen.']],
    ['immediately', []],
  ])('%s, the host hears of a call with %j on screen', async (delivery, onScreen) => {
    const heard = [];
    const hear = (what) => heard.push([what, t.shown().filter((line) => line.startsWith('Mara: L'))]);
    const attach = {
      onAppTrigger: ({ name, arguments: args, channel }) => hear(`${name} ${args} in ${channel.name}`),
      onToolCall: ({ name, result }) => hear(`${name}: ${result}`),
    };
    const run = (_e, chat) => chat.appTrigger('flash', 2);
    const t = await setTable(world.scenario([tool({ display: 'hidden', delivery, run })]), { attach });
    const slow = gate();
    t.discord.fail({ match: /^POST \/webhooks/, delay: slow.wait });
    t.reply('Listen.', { call: 'peek' }, 'Done.');
    t.ana.say(t.channel, 'Go');
    await expect.poll(() => t.lines()).toHaveLength(3);
    await expect.poll(() => heard.length).toBe(onScreen.length > 0 ? 0 : 2);
    slow.open();
    await t.settle();
    await t.restart();
    expect(heard.sort()).toEqual([
      ['flash 2 in tavern', onScreen],
      ['peek: ok', onScreen],
    ]);
  });

  test('a hook that throws or hangs holds nothing up', async () => {
    const attach = { onAppTrigger: () => new Promise(() => {}), onToolCall: () => JSON.parse('{') };
    const t = await setTable(world.scenario([tool({ run: (_e, chat) => chat.appTrigger('flash') })]), { attach });
    t.reply({ call: 'peek' }, 'Done.');
    await t.say('Go');
    expect([t.shown().at(-1), t.logs]).toMatchObject(['Mara: Done.', [{ message: 'onToolCall threw' }]]);
  });

  async function play(source) {
    const run = (_e, chat) => chat.sound(source, { method: 'insert' });
    const t = await setTable(world.scenario([tool({ display: 'hidden', delivery: 'immediately', run })]));
    t.reply('Before.', { call: 'peek' }, 'After.');
    await t.say('Go');
    const audible = ({ content, attachments: [file] }) =>
      content || `${file.filename} ${Buffer.from(t.discord.file(file.url).data)}`;
    return { heard: t.posts().map(audible), warning: t.logs[0]?.message };
  }

  function fileOf(name, data) {
    const path = scratchFile(name);
    writeFileSync(path, data);
    return path;
  }

  test('an inserted sound lands between the lines, from a path, a file URL or a web URL', async () => {
    const server = createServer((_request, response) => response.end('ding'));
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    onTestFinished(() => server.close());
    const path = fileOf('bell.mp3', 'ding');
    for (const source of [path, pathToFileURL(path), `http://127.0.0.1:${server.address().port}/bell.mp3?v=1`]) {
      expect((await play(source)).heard).toEqual(['Before.', 'bell.mp3 ding', 'After.']);
    }
  });

  test.each([
    ['is not an aac', () => fileOf('notes.txt', 'private')],
    ['over the 10 MiB', () => fileOf('long.wav', Buffer.alloc(10 * 1024 * 1024 + 1))],
    ['no such file', () => scratchFile('missing.ogg')],
  ])('a sound is left out with the warning "%s"', async (warning, source) => {
    expect(await play(source())).toEqual({ heard: ['Before.', 'After.'], warning: expect.stringContaining(warning) });
  });
});

describe('messages from scripts', () => {
  test('events are narrated, notes are quiet, secrets are unseen, and only notify pings', async () => {
    const run = (e, chat) => {
      chat.note(`A note,\nfor <@${e.player.id}>.`);
      chat.secret('Three aces.');
      e.player.notify('Your turn, @everyone.');
      chat.event('Thunder.');
    };
    const t = await setTable(world.scenario([world.button({ name: 'go', label: 'Go', run })]));
    await t.press(t.ana, t.channel.messages()[0], 'Go');
    expect(t.shown()).toEqual([
      `-# A note,\n-# for <@${t.ana.id}>.`,
      `<@${t.ana.id}> Your turn, @everyone.`,
      'Narrator: Thunder.',
      'Mara: Okay.',
    ]);
    expect(t.posts().map(({ pings }) => pings)).toEqual([[], [t.ana.id], [], []]);
  });

  const whisper = (e) => e.player.whisper('The ale is poisoned.');

  test('a whisper after a command is its private answer', async () => {
    const t = await setTable(world.scenario([tool({ display: 'hidden', run: whisper, reply: false })]));
    expect([await t.command(t.ana, 'peek'), t.shown()]).toEqual(['The ale is poisoned.', []]);
  });

  test("a command's whisper to someone else does not reach the caller", async () => {
    const run = (_e, chat) => whisper({ player: chat.player(t.bo.id) });
    const t = await setTable(world.scenario([tool({ display: 'hidden', run, reply: false })]));
    await t.command(t.bo, 'scene join');
    expect(await t.command(t.ana, 'peek')).toBe('Done.');
    expect((await t.press(t.bo, t.posts()[0], 'Open'))[0].content).toBe('The ale is poisoned.');
  });

  test('any other whisper waits behind a button that only its player can open', async () => {
    const t = await setTable(world.scenario([tool({ display: 'hidden', run: whisper })]));
    t.reply({ call: 'peek' });
    await t.say('Look');
    for (const who of [t.bo, t.gm])
      expect((await t.press(who, t.posts()[0], 'Open'))[0].content).toMatch(/someone else/);
    await t.press(t.bo, t.posts()[0], buttonsOf(t.posts()[0])[0].custom_id.replace('whisper', 'pill'), true);
    expect(JSON.stringify(t.discord.requests)).not.toContain('poisoned');
    expect((await t.press(t.ana, t.posts()[0], 'Open'))[0].content).toBe('The ale is poisoned.');
  });

  test('a whisper whose token has expired is not lost', async () => {
    const slow = gate();
    const t = await setTable(
      world.scenario([tool({ display: 'hidden', reply: false, run: (e) => slow.wait.then(() => whisper(e)) })]),
    );
    const command = t.ana.command(t.channel, 'peek');
    await command.acknowledged();
    command.expire();
    slow.open();
    await t.settle();
    expect((await t.press(t.ana, t.posts()[0], 'Open'))[0].content).toBe('The ale is poisoned.');
    expect([t.posts().length, t.logs]).toEqual([1, []]);
  });
});
