import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'stageflag';
import { call, rehearse } from 'stageflag/testing';
import { describe, expect, test } from 'vitest';
import { inn, mistakesIn, quietly, speakers, told, unchecked } from './inn.ts';
import { ana, bo, goLive, round } from './live.ts';

const pay = inn.tool({
  name: 'pay',
  description: 'Take payment.',
  when: '$gold >= 5',
  run(_, chat) {
    chat.variables.gold -= 5;
    return `${chat.variables.gold} left`;
  },
});

describe("a character's call", () => {
  test('is answered by a listener, and the character carries on with the result', async () => {
    const scene = await rehearse(
      inn.scenario([inn.tool({ name: 'roll_dice', description: 'x' })]).script((chat) => {
        chat.addEventListener('action:roll_dice', () => `The die shows ${1 + Math.floor(Math.random() * 20)}.`);
      }),
    );
    await scene.say('Ana', 'Roll.', { reply: ['Here goes.', call('roll_dice'), 'There.'] });
    const result = scene.calls[0]?.result ?? '';
    expect(result).toMatch(/^The die shows \d+\.$/);
    expect(scene.prompts.map(({ text }) => text.includes(result))).toEqual([false, true]);
    expect(scene.shown).toEqual(['Roll.', 'Here goes.', `roll_dice: ${result}`, 'There.']);
  });

  test.each([
    ['text', undefined, 'text'],
    [{ total: 7 }, undefined, '{"total":7}'],
    [0, undefined, '0'],
    [undefined, undefined, 'ok'],
    ['from run', 'from the listener', 'from the listener'],
  ])('whose code returns %j and then %j has the result %j', async (fromRun, fromListener, result) => {
    const scene = await rehearse(
      inn
        .scenario([inn.tool({ name: 'look', description: 'x', run: async () => fromRun })])
        .script((chat) => chat.addEventListener('action:*', () => fromListener)),
    );
    await scene.say('Ana', 'Look.', { reply: [call('look')] });
    expect(scene.calls[0]?.result).toBe(result);
  });

  test('runs in its order, is checked again, and comes back as an error if it cannot be made', async () => {
    const names = ['pay', 'pay', 'pay', 'fly', 'wave', 'crash'];
    const { chat, replies } = await goLive(
      inn.scenario([
        pay,
        inn.action({ name: 'wave', description: 'x' }),
        inn.tool({ name: 'crash', description: 'x', run: () => JSON.parse('{') }),
      ]),
      {
        reply: ({ rounds }) =>
          rounds.length ? round(['Done.']) : round([], ...names.map((name) => ({ name, input: {} }))),
      },
    );
    await chat.send({ player: ana, text: 'Here.' });
    const [{ results, toolbox } = {}] = replies[1]?.rounds ?? [];
    expect(results?.map(({ text, failed }) => failed || text)).toEqual(['5 left', '0 left', true, true, true, true]);
    expect(toolbox?.offered).toEqual(['crash']);
    expect(toolbox?.tools).toEqual(replies[0]?.toolbox.tools);
  });

  test('tells the character what else it changed', async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.tool({ name: 'shut', description: 'x', setFlags: 'door_closed', note: 'The latch drops.' }),
        inn.context({ name: 'snug', when: 'door_closed', text: 'It is snug.' }),
      ]),
    );
    await scene.say('Ana', 'Shut it.', { reply: [call('shut'), 'There.'] });
    expect(scene.prompts[1]?.text).toMatch(/The latch drops.*It is snug/s);
  });

  test('takes its gold once, however often the reply is retried', async () => {
    const scene = await rehearse(inn.scenario([pay]));
    await scene.say('Ana', 'Here.', { reply: [call('pay'), 'Thanks.'] });
    await scene.retry({ reply: [call('pay'), 'Much obliged.'] });
    expect([scene.player('Ana').variables.gold, scene.shown]).toEqual([5, ['Here.', 'pay: 5 left', 'Much obliged.']]);
  });
});

test('a tool has no timing and no layer', () => {
  const mistakes = mistakesIn([{ kind: 'tool', name: 'roll', description: 'x', timing: 'afterUser', layer: 'mood' }]);
  expect(mistakes.map(({ where }) => where)).toEqual(['roll.timing', 'roll.layer']);
});

describe('display', () => {
  test('a call that takes time is announced, and then stored or taken back', async () => {
    const sell = inn.tool({
      name: 'sell',
      description: 'x',
      usableBy: 'players',
      reply: false,
      run: (e, chat) => sleep(20).then(() => e.player?.name === 'Bo' && chat.refuse('Not to you.')),
    });
    const { chat, events } = await goLive(inn.scenario([sell]));
    for (const player of [ana, bo]) await chat.use({ player, name: 'sell' });
    const [sold, refused] = events.flatMap((event) => (event.type === 'calling' ? event.id : []));
    expect(events.filter(({ type }) => ['calling', 'entry', 'retract'].includes(type))).toMatchObject([
      { id: sold, call: { speaker: 'Ana' } },
      { entry: { id: sold } },
      { id: refused },
      { ids: [refused] },
    ]);
  });

  test.each([
    [undefined, ['look: A coin.']],
    ['pill', ['look: A coin.']],
    ['minimal', []],
    ['hidden', []],
  ])('%s shows %j, and is recorded all the same', async (display, shown) => {
    const scene = await rehearse(
      unchecked([{ kind: 'tool', name: 'look', description: 'x', display, run: () => 'A coin.' }]),
    );
    await scene.say('Ana', 'Look.', { reply: [call('look')] });
    expect(scene.shown.slice(1)).toEqual(shown);
    expect((await scene.chat.inspect()).entries[1]).toMatchObject({ display: display ?? 'card', text: 'A coin.' });
  });

  test("hidden keeps the result from the players and from every model but the caller's", async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.tool({ name: 'peek', description: 'x', display: 'hidden', run: () => 'The ace of cups.' }),
        inn.action({ name: 'wave', description: 'x' }),
      ]),
    );
    await scene.say('Ana', 'Mara?', { reply: ['Hm.', call('peek'), 'I see.'] });
    expect(told(scene, 'inference')).not.toContain('ace of cups');
    await scene.say('Ana', 'Pell?');
    expect(told(scene)).not.toContain('ace of cups');
    await scene.say('Ana', 'Mara?');
    expect(told(scene)).toContain('ace of cups');
    expect(scene.player('Ana').shown.join()).not.toContain('ace of cups');
  });
});

describe('delivery', () => {
  test.each([
    [undefined, []],
    ['immediately', ['call', 'appTrigger', 'sound']],
  ])('%s sends %j ahead of the text, and an inserted sound never', async (delivery, ahead) => {
    const run = (
      _: unknown,
      chat: { appTrigger(name: string, n: number): void; sound(path: string, how?: object): void },
    ) => {
      chat.appTrigger('shake', 3);
      chat.sound('rattle.ogg');
      chat.sound('clatter.ogg', { method: 'insert' });
    };
    const scene = await rehearse(unchecked([{ kind: 'tool', name: 'roll', description: 'x', delivery, run }]));
    await scene.say('Ana', 'Roll.', { reply: ['Before.', call('roll'), 'After.'] });
    const entries = await scene.chat.transcript();
    expect(entries.map(({ text }) => text)).toEqual([
      'Roll.',
      'Before.',
      'ok',
      'shake',
      'rattle.ogg',
      'clatter.ogg',
      'After.',
    ]);
    expect(entries.filter(({ immediate }) => immediate).map(({ kind }) => kind)).toEqual(ahead);
  });
});

describe('approval', () => {
  const rob = (approval: 'player' | 'gameMaster') =>
    inn.tool({
      name: 'rob',
      description: 'x',
      display: 'hidden',
      usableBy: 'players',
      approval,
      when: '!cooldown',
      run: (_, chat) => (chat.variables.gold = 0),
    });
  async function held(approval: 'player' | 'gameMaster' = 'player') {
    const scene = await quietly(inn.scenario([rob(approval)]), { gameMasters: ['Gus'] });
    await scene.say('Ana', 'Hello.', { reply: ['Hands up.', call('rob'), 'So.'] });
    return scene;
  }

  test('holds the call and its reply, also for a hidden tool', async () => {
    const scene = await held();
    expect([scene.calls, scene.shown]).toMatchObject([[{ name: 'rob', status: 'awaiting' }], ['Hello.', 'Hands up.']]);
    await scene.allow('Ana');
    expect([scene.player('Ana').variables.gold, scene.shown.at(-1)]).toEqual([0, 'So.']);
    expect(await scene.allow('Ana')).toMatchObject({ code: 'already_answered' });
  });

  test.each([
    ['player', 'Ana', true],
    ['player', 'Gus', true],
    ['player', 'Bo', false],
    ['gameMaster', 'Gus', true],
    ['gameMaster', 'Ana', false],
  ] as const)('by %s may be given by %s: %s', async (approval, who, entitled) => {
    const scene = await held(approval);
    expect((await scene.allow(who)).ok).toBe(entitled);
    expect(scene.calls[0]?.status).toBe(entitled ? 'ok' : 'awaiting');
  });

  test('that is denied goes back to the model, which carries on', async () => {
    const scene = await held();
    await scene.deny('Ana');
    expect([scene.calls[0]?.status, scene.player('Ana').variables.gold]).toEqual(['denied', 10]);
    expect([scene.prompts.at(-1)?.text, scene.shown.at(-1)]).toEqual([expect.stringContaining('not allowed'), 'So.']);
  });

  test('is denied after two minutes', async () => {
    const scene = await held();
    await scene.advance({ seconds: 119 });
    expect(scene.calls[0]?.status).toBe('awaiting');
    await scene.advance({ seconds: 1 });
    expect([scene.calls[0]?.status, scene.shown.at(-1)]).toEqual(['denied', 'So.']);
  });

  test('is denied by a restart', async () => {
    const scene = await held();
    await scene.restart();
    expect(await scene.allow('Ana')).toMatchObject({ code: 'already_answered' });
    await scene.retry();
    expect([scene.calls[0]?.status, scene.player('Ana').variables.gold]).toEqual(['denied', 10]);
  });

  test('of a command lets play go on, and the conditions are then checked again', async () => {
    const scene = await rehearse(inn.scenario([rob('gameMaster')]), { gameMasters: ['Gus'] });
    expect(await scene.use('Ana', 'rob')).toEqual({ ok: true, awaiting: expect.any(String) });
    await scene.say('Bo', 'Meanwhile.');
    await scene.adjust({ flags: 'cooldown' });
    await scene.allow('Gus');
    expect([scene.shown, scene.player('Ana').variables.gold]).toEqual([['Meanwhile.', 'Okay.', 'rob: It failed.'], 10]);
  });

  test('of a triggered tool fires it for the acting player, who could not have used it by hand', async () => {
    const fine = inn.tool({
      name: 'fine',
      description: 'x',
      approval: 'player',
      run: (_, chat) => chat.variables.gold--,
    });
    const scene = await rehearse(inn.scenario([fine, inn.event({ name: 'swear', match: 'blast', trigger: 'fine' })]));
    await scene.say('Ana', 'Blast!');
    await scene.allow('Ana');
    expect(scene.player('Ana').variables.gold).toBe(9);
  });
});

describe('by hand', () => {
  test.each([
    [undefined, [false, true]],
    ['players', [true, true]],
    ['nobody', [false, false]],
  ])('usableBy %s lets a player and a game master use it: %j', async (usableBy, allowed) => {
    const scene = await rehearse(unchecked([{ ...pay, usableBy }]), { gameMasters: ['Gus'] });
    expect([(await scene.use('Ana', 'pay')).ok, (await scene.use('Gus', 'pay')).ok]).toEqual(allowed);
  });

  test('the character sees the result and replies, unless reply is false', async () => {
    const scene = await rehearse(
      unchecked([
        { ...pay, button: { label: 'Pay' } },
        { ...pay, name: 'tip', reply: false },
      ]),
      {
        gameMasters: ['Ana'],
      },
    );
    expect(await scene.press('Ana', 'pay')).toEqual({ ok: true, result: '5 left' });
    expect(told(scene)).toContain('<used tool="pay" by="Ana">5 left</used>');
    await scene.use('Ana', 'tip');
    expect([scene.fired, speakers(scene)]).toEqual([['tip'], []]);
  });

  test("only a game master learns a condition, an error's text or a hidden result", async () => {
    const common = { kind: 'tool', description: 'x', usableBy: 'players' };
    const scene = await quietly(
      unchecked([
        { ...common, name: 'shut', when: 'door_closed' },
        { ...common, name: 'crash', run: () => Promise.reject(new Error('password')) },
        { ...common, name: 'peek', display: 'hidden', arguments: { at: z.int().default(1) }, run: () => 'ace' },
      ]),
      { gameMasters: ['Gus'] },
    );
    for (const [tool, secret] of Object.entries({ shut: 'door_closed', crash: 'password', peek: 'ace' })) {
      expect(JSON.stringify(await scene.use('Ana', tool))).not.toContain(secret);
      expect(JSON.stringify(await scene.use('Gus', tool))).toContain(secret);
    }
  });
});
