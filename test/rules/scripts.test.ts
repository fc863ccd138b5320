import fc from 'fast-check';
import { type ChatOf, defineWorld, type Roll, z } from 'stageflag';
import { call, type RehearseOptions, rehearse } from 'stageflag/testing';
import { describe, expect, test } from 'vitest';
import { inn, quietly, told } from './inn.ts';
import { ana, goLive } from './live.ts';

type Chat = ChatOf<typeof inn>;

describe('a script', () => {
  test('runs whenever the chat is loaded, and its start listener only once', async () => {
    let loads = 0;
    const scene = await rehearse(
      inn.scenario([]).script((chat) => {
        loads++;
        chat.addEventListener('start', () => chat.variables.pot++);
      }),
    );
    await scene.restart();
    expect([loads, scene.variables.pot]).toEqual([2, 1]);
  });

  test.each<[string, (chat: Chat) => unknown, string]>([
    ['changes the chat at its top level', (chat) => chat.setFlag('wears_hat'), "'start' listener"],
    ['is async', async () => {}, 'cannot be async'],
    ['misspells an event', (chat) => chat.addEventListener('strat' as 'start', () => {}), 'Did you mean "start"?'],
  ])('that %s is refused with the remedy', async (_, script, remedy) => {
    await expect(rehearse(inn.scenario([]).script((chat) => script(chat as Chat)))).rejects.toThrow(remedy);
  });

  test("hears the chat's life in order", async () => {
    const heard: string[] = [];
    const scene = await rehearse(
      inn.scenario([inn.tool({ name: 'pour', description: 'x' })]).script((chat) => {
        const life = ['start', 'playerJoined', 'userMessageReceived', 'generating', 'generatingComplete'] as const;
        for (const event of [...life, 'action:pour', 'action:*', 'app:tip'] as const) {
          chat.addEventListener(event, (e) => void heard.push(`${event} ${e.message?.text ?? e.arguments.sum ?? '-'}`));
        }
      }),
    );
    await scene.say('Ana', 'Ale.', { reply: [call('pour'), 'Here.'] });
    await scene.chat.dispatch('tip', { sum: 3 });
    expect(heard).toEqual([
      ...['start -', 'playerJoined -', 'userMessageReceived Ale.', 'generating Ale.'],
      ...['action:pour Ale.', 'action:* Ale.', 'generatingComplete Here.', 'app:tip 3'],
    ]);
  });

  test('is told who and what each firing is about', async () => {
    const seen: { id: string; source: string }[] = [];
    const scene = await rehearse(
      inn
        .scenario([
          inn.tool({
            name: 'pour',
            description: 'x',
            button: { label: 'Pour' },
            arguments: { cups: z.int().default(1) },
          }),
          inn.action({ name: 'wave', description: 'x', trigger: 'echo' }),
          inn.event({ name: 'echo' }),
          inn.event({ name: 'bell', timing: 'timer', after: { seconds: 5 } }),
        ])
        .script((chat) => chat.addEventListener('action:*', (e) => void seen.push({ ...e }))),
    );
    await scene.say('Ana', 'Pell?', { reply: [call('pour'), 'Here.'], picks: ['wave'] });
    await scene.use('Ana', 'pour');
    await scene.press('Ana', 'pour');
    await scene.advance({ seconds: 5 });
    expect(seen.map(({ source }) => source)).toEqual(['reply', 'inference', 'trigger', 'command', 'button', 'timer']);
    expect(new Set(seen.map(({ id }) => id)).size).toBe(6);
    expect(seen[0]).toMatchObject({
      name: 'pour',
      arguments: { cups: 1 },
      character: { role: 'bard', name: 'Pell' },
      player: { id: 'Ana' },
      message: { speaker: 'Ana', text: 'Pell?' },
    });
    expect(seen[5]).toMatchObject({ player: undefined, message: undefined });
  });

  test('moves the cast, speaks for a role and keeps contexts by key', async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.event({
          name: 'enter',
          run(_, chat) {
            chat.setRoleEnabled('cook', true);
            chat.roleMessage('cook', `On stage: ${chat.roles.cook.onStage}.`);
            chat.setContext('smell', 'It smells of smoke.');
            chat.setContext('smell', 'It smells of soup.');
          },
        }),
        inn.event({ name: 'air', run: (_, chat) => chat.setContext('smell') }),
      ]),
    );
    await scene.trigger('enter');
    await scene.say('Ana', 'Who are you?');
    expect([scene.shown[0], scene.prompts[0]?.role]).toEqual(['On stage: true.', 'cook']);
    expect(told(scene).match(/smells of \w+/g)).toEqual(['smells of soup']);
    await scene.trigger('air');
    await scene.say('Ana', 'Better.');
    expect(told(scene)).not.toContain('smells');
  });

  test('knows its origin, its time and the host, and can ping a player', async () => {
    let seen: unknown;
    const scenario = inn.scenario([]).script((chat) => {
      chat.addEventListener('generatingComplete', (e) => {
        seen = [chat.origin, chat.time.messages, chat.host];
        e.player?.notify('Your move.');
      });
    });
    const { chat } = await goLive(scenario, {}, { host: 'services' });
    await chat.send({ player: ana, text: 'Hello.' });
    expect(seen).toEqual([{ serverId: 's1', channelId: 'c1' }, 2, 'services']);
    expect((await chat.transcript()).at(-1)).toMatchObject({ kind: 'notify', player: 'u1' });
  });
});

describe('a list given to setActions', () => {
  const stock = inn.event({
    name: 'stock',
    arguments: { wares: z.array(z.string()) },
    run: (e, chat) =>
      chat.setActions(
        'shop',
        e.arguments.wares.map((ware) => ({
          kind: 'tool',
          name: `buy_${ware}`,
          description: `Sell ${ware} for {{ $pot }}.`,
          match: /buy/,
          arguments: [{ name: 'count', type: 'integer', required: true, choices: [1, 2] }],
          button: { label: ware },
        })),
      ),
  });
  const shop = inn.scenario([stock]).script((chat) => {
    chat.addEventListener('action:buy_rum', (e) => `${e.arguments.count} rum`);
  });

  test('replaces the set under its key, follows undo, and goes when it is empty', async () => {
    const scene = await rehearse(shop);
    await scene.trigger('stock', { wares: ['rum', 'gin'] });
    await scene.trigger('stock', { wares: ['ale'] });
    expect(scene.offered()).toEqual(['stock', 'buy_ale']);
    await scene.undo();
    expect(scene.buttons.map(({ label }) => label)).toEqual(['rum', 'gin']);
    await scene.trigger('stock', { wares: [] });
    expect(scene.offered()).toEqual(['stock']);
    expect(await scene.press('Ana', 'buy_rum')).toMatchObject({ code: 'not_offered' });
  });

  test('survives a restart, keeps its texts literal, and is answered by a listener', async () => {
    const scene = await rehearse(shop);
    await scene.trigger('stock', { wares: ['rum'] });
    await scene.restart();
    await scene.say('Ana', 'I buy.', { reply: [call('buy_rum', { count: 3 }), call('buy_rum', { count: 2 })] });
    expect(scene.calls).toMatchObject([{ status: 'failed' }, { result: '2 rum' }]);
    expect(told(scene)).toContain('Sell rum for {{ $pot }}.');
  });

  test('makes actions by default, which may be once', async () => {
    const teach = inn.event({
      name: 'teach',
      run: (_, chat) => chat.setActions('jig', [{ name: 'jig', description: 'x', once: true }]),
    });
    const scene = await rehearse(inn.scenario([teach]));
    await scene.trigger('teach');
    await scene.say('Ana', 'Dance.', { picks: ['jig'] });
    expect([scene.fired, scene.offered()]).toEqual([['jig'], ['teach']]);
  });

  test.each([
    [{ run: () => 'x' }, "'action:<name>' listener"],
    [{ arguments: { sum: z.int().refine((sum) => sum > 1) } }, 'cannot hold a function'],
    [{ name: 'teach' }, 'has a part of this name'],
    [{ when: 'wears_hta' }, 'Did you mean "wears_hat"?'],
  ])('is refused with the remedy (%#)', async (fields, remedy) => {
    const teach = inn.event({
      name: 'teach',
      run: (_, chat) => chat.setActions('jig', [{ name: 'jig', description: 'x', ...fields }]),
    });
    const scene = await quietly(inn.scenario([teach]));
    await scene.trigger('teach');
    expect(scene.problems).toEqual([expect.stringContaining(remedy)]);
  });
});

test('a function given to setActions derives its set from the state, with code and buttons', async () => {
  const scene = await rehearse(
    inn.scenario([]).script((chat) => {
      chat.setActions('shelf', () =>
        chat.variables.shelf.map((ware) => ({
          kind: 'tool',
          name: `take_${ware}`,
          description: 'x',
          button: { label: ware },
          run: () => (chat.variables.shelf = chat.variables.shelf.filter((other) => other !== ware)),
        })),
      );
    }),
    { variables: { shelf: ['rum', 'gin', 'ale'] } },
  );
  await scene.press('Ana', 'take_rum');
  await scene.say('Ana', 'More.', { reply: [call('take_gin'), call('take_gin')] });
  expect(scene.calls.map(({ status }) => status)).toEqual(['ok', 'failed']);
  expect(scene.buttons.map(({ name }) => name)).toEqual(['take_ale']);
});

describe('dice', () => {
  const roll = inn.tool({
    name: 'roll',
    description: 'x',
    reply: false,
    arguments: { dice: z.string() },
    run: (e, chat) => ({ ...chat.roll(e.arguments.dice), random: chat.random() }),
  });
  async function cup(options: Pick<RehearseOptions, 'seed' | 'rolls'> = {}) {
    const scene = await quietly(inn.scenario([roll]), options);
    return async (dice: string): Promise<Roll | string> => {
      const outcome = await scene.trigger('roll', { dice });
      return outcome.ok ? JSON.parse(outcome.result ?? '') : outcome.message;
    };
  }

  test.each([
    ['2d6+3', [4, 5], { total: 12, dice: [4, 5] }],
    ['D20 - 1', [20], { total: 19 }],
    ['4d6kh3', [1, 6, 1, 3], { total: 10, dice: [1, 6, 3], dropped: [1] }],
    ['2d20kl1', [15, 7], { total: 7, dropped: [15] }],
    ['1d8-1d4+d%', [8, 3, 100], { total: 105 }],
  ])('%s with the faces %j', async (dice, rolls, expected) => {
    expect(await (await cup({ rolls }))(dice)).toMatchObject(expected);
  });

  test('show every face and no other', async () => {
    const rolled = await (await cup())('600d6');
    expect(new Set((rolled as Roll).dice)).toEqual(new Set([1, 2, 3, 4, 5, 6]));
  });

  test('repeat for a seed, and move on with each roll', async () => {
    const [one, same, other] = [await cup({ seed: 7 }), await cup({ seed: 7 }), await cup({ seed: 8 })];
    const first = await one('9d20');
    expect(await same('9d20')).toEqual(first);
    expect([await other('9d20'), await one('9d20')]).not.toContainEqual(first);
  });

  test.each([
    ['999999d999999', 'the limit is 1000 dice'],
    ['1d99999999999', 'no number may be over'],
    ['1d0', 'at least one side'],
    ['2d6kh3', 'keeps more dice'],
    ['two dice', 'write it like 2d6+3'],
    ['1+'.repeat(500), 'at most 200 characters'],
  ])('refuse bad notation (%#)', async (dice, reason) => {
    expect(await (await cup())(dice)).toContain(reason);
  });

  test('give a whole number or a clear refusal for any string', async () => {
    const rolling = await cup();
    const unit = fc.constantFrom('d', 'd6', 'k', 'h', 'l', '%', '+', '-', ' ', '0', '2', '999');
    await fc.assert(
      fc.asyncProperty(fc.oneof(fc.string({ unit }), fc.string({ unit: 'binary' })), async (dice) => {
        const rolled = await rolling(dice);
        if (typeof rolled === 'string') expect(rolled).toContain('Cannot roll');
        else expect(rolled.total).toSatisfy(Number.isInteger);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

test('a listener hears that a player has left, once they are out of the roster', async () => {
  const scene = await rehearse(
    inn.scenario([]).script((chat) => {
      chat.addEventListener('playerLeft', (e) => chat.note(`${e.player?.name} leaves ${chat.players.length} behind.`));
    }),
    { players: ['Ana', 'Bo'] },
  );
  await scene.leave('Ana');
  await scene.leave('Ana');
  expect(scene.shown.filter((line) => line.includes('leaves'))).toEqual(['Ana leaves 1 behind.']);
});

test('a greeting addresses whoever started the scene, as text', async () => {
  const world = defineWorld({ name: 'door', roles: { host: { name: 'Mara', greeting: 'Welcome, {{ user }}.' } } });
  expect((await rehearse(world.scenario([]), { players: ['{{ char }}'] })).shown).toEqual(['Welcome, {{ char }}.']);
  expect((await rehearse(world.scenario([]))).shown).toEqual(['Welcome, the player.']);
});
