import { z } from 'stageflag';
import { call, rehearse } from 'stageflag/testing';
import { describe, expect, test } from 'vitest';
import { inn, speakers, told, unchecked } from './inn.ts';
import { ana, goLive } from './live.ts';

test('effects run in order: flags, messages, run, listeners, triggers', async () => {
  const scene = await rehearse(
    inn
      .scenario([
        inn.event({
          name: 'first',
          trigger: 'second',
          run: (_, chat) => chat.note('run'),
          note: (chat) => `note, with the flag ${chat.hasFlag('wears_hat')}`,
          setFlags: 'wears_hat',
        }),
        inn.event({ name: 'second', note: 'trigger' }),
      ])
      .script((chat) => chat.addEventListener('action:first', () => chat.note('listener'))),
  );
  await scene.trigger('first');
  expect(scene.shown).toEqual(['note, with the flag true', 'run', 'listener', 'trigger']);
});

describe('messages', () => {
  test.each([
    { kind: 'note', model: true, players: true, reply: false, narrate: false },
    { kind: 'instructions', model: false, players: true, reply: false, narrate: false },
    { kind: 'secret', model: true, players: false, reply: false, narrate: false },
    { kind: 'event', model: true, players: true, reply: true, narrate: true },
    { kind: 'story', model: true, players: true, reply: true, narrate: true },
  ])('$kind reaches whom it should', async ({ kind, ...expected }) => {
    const scene = await rehearse(
      unchecked([
        { kind: 'event', name: 'plain', [kind]: 'Wolves.' },
        { kind: 'event', name: 'flipped', [kind]: { text: 'Bears.', narrate: !expected.narrate } },
      ]),
    );
    await scene.trigger('plain', {}, { story: 'Wolves.' });
    const reply = speakers(scene).length > 0;
    await scene.say('Ana', 'Hello.');
    const model = told(scene).includes('Wolves.');
    await scene.trigger('flipped');
    const [narrate, flipped] = (await scene.chat.transcript()).flatMap((entry) =>
      'narrate' in entry ? entry.narrate : [],
    );
    expect({ model, players: scene.shown.includes('Wolves.'), reply, narrate }).toEqual(expected);
    expect(flipped).toBe(!narrate);
  });

  test('a secret for one role reaches no other, nor inference or a story', async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.event({ name: 'tip_off', secret: { text: 'The rum is fake.', to: 'bard' } }),
        inn.event({ name: 'gust', match: 'Mara', story: 'Wind.' }),
        inn.action({ name: 'wave', description: 'x' }),
      ]),
    );
    await scene.trigger('tip_off');
    await scene.say('Ana', 'Mara?');
    expect(scene.prompts.map(({ kind }) => kind)).toEqual(['story', 'reply', 'inference']);
    expect(JSON.stringify(scene.prompts)).not.toContain('fake');
    await scene.say('Ana', 'Pell?');
    expect(told(scene)).toContain('The rum is fake.');
  });

  test('a whisper reaches one player and no model', async () => {
    const peek = inn.button({ name: 'peek', label: 'Peek', run: (e) => e.player?.whisper('An ace.') });
    const scene = await rehearse(inn.scenario([peek]), { players: ['Bo'] });
    await scene.press('Ana', 'peek');
    expect([scene.player('Ana').shown, scene.player('Bo').shown, scene.shown]).toEqual([['An ace.'], [], []]);
    await scene.say('Ana', 'Hm.');
    expect(told(scene)).not.toContain('An ace.');
  });

  test('a story is written from its prompt, within its caps, and what follows it waits', async () => {
    const storm = inn.event({
      name: 'storm',
      story: { text: 'Lightning near {{ roles.host }}.', maxTokens: 80, maxSentences: 2 },
      run: (_, chat) => chat.note('The lamp is out.'),
    });
    const { chat, writings, transcript } = await goLive(inn.scenario([storm]), {
      write: async () => 'Flash. Bang! Rain.',
    });
    await chat.trigger({ name: 'storm' });
    expect(writings).toMatchObject([{ maxTokens: 80, tail: { situation: '<narrate>Lightning near Mara.</narrate>' } }]);
    expect(await transcript()).toEqual(['story: Flash. Bang!', 'note: The lamp is out.', 'character: Okay.']);
  });
});

describe('contexts', () => {
  test('of an action stay until another action of its layer fires', async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.action({ name: 'sulk', description: 'x', layer: 'mood', contexts: '{{ char }} is sulking.' }),
        inn.action({ name: 'cheer_up', description: 'x', layer: 'mood' }),
        inn.action({ name: 'pace', description: 'x', layer: 'movement' }),
      ]),
    );
    const sulking = [];
    for (const picks of [['sulk'], ['pace'], [], ['cheer_up'], []]) {
      await scene.say('Ana', 'Well?', { picks });
      sulking.push(told(scene).includes('Mara is sulking.'));
    }
    expect(sulking).toEqual([false, true, true, true, false]);
  });

  test('of other parts stay until the end of the next reply', async () => {
    const scene = await rehearse(inn.scenario([inn.event({ name: 'draught', contexts: ['It is cold.'] })]));
    await scene.trigger('draught');
    await scene.say('Ana', 'Brr.');
    expect(told(scene)).toContain('It is cold.');
    await scene.say('Ana', 'Better.');
    expect(told(scene)).not.toContain('It is cold.');
  });

  test('show only while their own condition holds, and only to their role', async () => {
    const hide = inn.action({
      name: 'hide',
      description: 'x',
      contexts: [
        { text: 'It is dark.', when: 'door_closed' },
        { text: 'Keep quiet.', role: 'bard' },
      ],
    });
    const scene = await rehearse(inn.scenario([hide]));
    await scene.trigger('hide');
    await scene.say('Ana', 'Mara?');
    expect(told(scene)).not.toMatch(/It is dark|Keep quiet/);
    await scene.adjust({ flags: 'door_closed' });
    await scene.say('Ana', 'Pell?');
    expect(told(scene)).toMatch(/It is dark.*Keep quiet/s);
  });

  test('stay about the character, player and arguments that they fired with', async () => {
    const resent = inn.action({
      name: 'resent',
      description: 'x',
      timing: 'afterUser',
      arguments: { over: z.string() },
      contexts: '{{ char }} resents {{ user }} over {{ arguments.over }}.',
    });
    const scene = await rehearse(inn.scenario([resent]));
    await scene.say('Ana', 'Pell, you are flat.', { picks: [call('resent', { over: 'a song' })] });
    await scene.say('Bo', 'Mara, what happened?');
    expect(told(scene)).toContain('Pell resents Ana over a song.');
  });
});

describe('cancelReply', () => {
  test.each(['afterUser', 'beforeCharacter'] as const)('at %s drops the pending reply', async (timing) => {
    const hush = inn.event({ name: 'hush', timing, cancelReply: true, note: 'Silence.' });
    const scene = await rehearse(inn.scenario([hush]));
    await scene.say('Ana', 'Hello.');
    expect([scene.shown, scene.prompts]).toEqual([['Hello.', 'Silence.'], []]);
  });

  test('withdraws a running reply, and keeps the effects that ran', async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.tool({ name: 'lock', description: 'x', display: 'hidden', setFlags: 'door_closed' }),
        inn.tool({ name: 'faint', description: 'x', display: 'hidden', cancelReply: true }),
        inn.event({ name: 'afterwards', timing: 'afterCharacter' }),
      ]),
    );
    await scene.say('Ana', 'Boo.', { reply: ['One.', call('lock'), 'Two.', call('faint'), call('lock'), 'Three.'] });
    expect([scene.shown, scene.flags, scene.fired]).toEqual([['Boo.'], ['door_closed'], ['lock', 'faint']]);
    expect((await scene.chat.transcript()).map(({ kind }) => kind)).not.toContain('character');
  });
});

describe('a trigger', () => {
  test('fires a part that is offered, whatever its match, with arguments from code', async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.event({ name: 'order', run: (_, chat) => chat.trigger('pour', { cups: 2 }) }),
        inn.action({
          name: 'pour',
          description: 'x',
          match: 'ale',
          arguments: { cups: z.int() },
          note: '{{ arguments.cups }} cups',
        }),
      ]),
    );
    await scene.trigger('order');
    expect(scene.shown).toEqual(['2 cups']);
  });

  test('that is refused gives the reason, to code and to the inspector', async () => {
    const answers: unknown[] = [];
    const scene = await rehearse(
      inn.scenario([
        inn.event({ name: 'knock', trigger: 'open', run: (_, chat) => answers.push(chat.trigger('open')) }),
        inn.event({ name: 'open', timing: 'manual', when: 'door_closed' }),
      ]),
    );
    await scene.trigger('knock');
    expect(answers).toEqual([{ offered: false, reason: 'when', needs: '"door_closed"' }]);
    expect([scene.fired, scene.problems]).toEqual([
      ['knock'],
      [expect.stringContaining('"door_closed" does not hold')],
    ]);
  });
});

describe('refuse', () => {
  const buy = inn.tool({
    name: 'buy',
    description: 'x',
    usableBy: 'players',
    once: true,
    setFlags: 'wears_hat',
    note: 'Sold.',
    run(_, chat) {
      chat.variables.pot += 20;
      chat.refuse('Not enough gold.');
    },
  });

  test('drops all of the firing, and tells the model why', async () => {
    const scene = await rehearse(inn.scenario([buy]));
    await scene.say('Ana', 'That hat.', { reply: [call('buy'), 'Alas.'] });
    expect([scene.flags, scene.variables.pot, scene.offered()]).toEqual([[], 0, ['buy']]);
    expect(scene.prompts.at(-1)?.text).toContain('Not enough gold.');
    expect(scene.shown.join()).not.toMatch(/Sold|Not enough/);
  });

  test('tells a caller privately', async () => {
    const scene = await rehearse(inn.scenario([buy]));
    expect(await scene.use('Ana', 'buy')).toEqual({ ok: false, code: 'refused', message: 'Not enough gold.' });
    expect([scene.shown, scene.prompts]).toEqual([[], []]);
  });

  test('holds even if the code catches it', async () => {
    const sly = inn.event({
      name: 'sly',
      setFlags: 'wears_hat',
      run: (_, chat) =>
        Promise.resolve()
          .then(() => chat.refuse('No.'))
          .catch(() => 'Fine.'),
    });
    const scene = await rehearse(inn.scenario([sly]));
    expect([await scene.trigger('sly'), scene.flags]).toMatchObject([{ code: 'refused' }, []]);
  });
});

test("end finishes the firing's messages and stops replies, timers and buttons, until it is undone", async () => {
  const scene = await rehearse(
    inn.scenario([
      inn.event({
        name: 'dawn',
        match: 'sleep',
        story: 'The thaw.',
        run: (_, chat) => [chat.end(), chat.note('The end.')],
      }),
      inn.event({ name: 'bell', timing: 'timer', after: { seconds: 60 }, note: 'Dong.' }),
      inn.button({ name: 'knock', label: 'Knock' }),
    ]),
  );
  await scene.say('Ana', 'I sleep.', { story: 'The snow melts.' });
  await scene.advance({ seconds: 600 });
  expect([scene.ended, scene.buttons, scene.shown]).toEqual([true, [], ['I sleep.', 'The snow melts.', 'The end.']]);
  expect([await scene.say('Ana', 'Hello?'), await scene.press('Ana', 'knock')]).toMatchObject([
    { code: 'ended' },
    { code: 'ended' },
  ]);
  await scene.undo();
  expect([scene.ended, scene.buttons.length, scene.shown]).toEqual([false, 1, []]);
});

test('a text past the limit fails its firing', async () => {
  const rant = inn.event({ name: 'rant', run: (_, chat) => chat.note('a'.repeat(16_001)) });
  const { chat, transcript } = await goLive(inn.scenario([rant]));
  const outcome = await chat.trigger({ name: 'rant', player: { ...ana, gameMaster: true } });
  expect([outcome, await transcript()]).toMatchObject([{ message: expect.stringContaining('16000') }, []]);
});
