import { defineWorld, StageflagError, z } from 'stageflag';
import { call, rehearse } from 'stageflag/testing';
import { describe, expect, test, vi } from 'vitest';
import { inn, quietly, speakers, told, unchecked, uncheckedWorld } from './inn.ts';
import { ana, bo, gate, goLive, round } from './live.ts';

test('events come before actions at every timing, and manual parts only by trigger', async () => {
  const timings = {
    user: 'afterUser',
    any: 'afterAny',
    before: 'beforeCharacter',
    after: 'afterCharacter',
    hand: 'manual',
  };
  const parts = Object.entries(timings).flatMap(([name, timing]) => [
    { kind: 'action', name: `${name}_action`, description: 'x', timing, layer: name === 'any' ? 'default' : 'mood' },
    { kind: 'event', name: `${name}_event`, timing },
  ]);
  const scene = await rehearse(unchecked([...parts, { kind: 'tool', name: 'tool', description: 'x' }]));
  await scene.say('Ana', 'Go.', {
    picks: ['after_action', 'any_action', 'before_action', 'user_action'],
    reply: [call('tool'), 'Done.'],
  });
  expect(scene.fired).toEqual([
    ...['user_event', 'any_event', 'user_action', 'any_action'],
    ...['before_event', 'before_action', 'tool'],
    ...['any_event', 'after_event', 'after_action', 'any_action'],
  ]);
  await scene.trigger('hand_action');
  expect(scene.fired).toEqual(['hand_action']);
});

describe('layers', () => {
  const smile = inn.action({ name: 'smile', description: 'x', layer: 'mood' });
  const frown = inn.action({ name: 'frown', description: 'x', layer: 'mood' });
  const sit = inn.action({ name: 'sit', description: 'x', layer: 'movement', setFlags: 'pose.sitting' });
  const wave = inn.action({ name: 'wave', description: 'x' });
  const passes = (scene: { prompts: { kind: string; text: string }[] }) =>
    scene.prompts.filter(({ kind }) => kind === 'inference').map(({ text }) => text.match(/(?<=<layer name=")\w+/g));

  test('fire one action each, in declared order, from one request', async () => {
    const scene = await rehearse(inn.scenario([wave, smile, frown, sit]));
    await scene.say('Ana', 'Hello.', { picks: ['wave', 'smile', 'frown', 'sit'] });
    expect(scene.fired).toEqual(['sit', 'smile', 'wave']);
    expect(passes(scene)).toEqual([['movement', 'mood', 'default']]);
  });

  test('may answer none, unless they are required', async () => {
    const world = uncheckedWorld({ layers: ['movement', { name: 'mood', required: true }], flags: ['pose.sitting'] });
    const scene = await rehearse(unchecked([sit, smile], world));
    await scene.say('Ana', 'Hello.');
    expect([scene.fired, passes(scene)]).toEqual([[], [['movement', 'mood'], ['mood']]]);
  });

  test('after a final one are discarded, but only if it fired', async () => {
    const leave = inn.action({
      name: 'leave',
      description: 'x',
      layer: 'movement',
      finalLayer: true,
      trigger: 'slam',
      run: (_, chat) => chat.hasFlag('door_closed') && chat.refuse('The door is shut.'),
    });
    const scene = await rehearse(inn.scenario([leave, smile, inn.event({ name: 'slam', setFlags: 'door_closed' })]));
    await scene.say('Ana', 'Out!', { picks: ['leave', 'smile'] });
    expect(scene.fired).toEqual(['leave', 'slam']);
    await scene.say('Ana', 'Out!', { picks: ['leave', 'smile'] });
    expect(scene.fired).toEqual(['smile']);
  });

  test('are asked again only if an earlier pick changed their offer', async () => {
    const doze = inn.action({ name: 'doze', description: 'x', layer: 'mood', when: 'pose.sitting' });
    const scene = await rehearse(inn.scenario([sit, smile, doze, wave]));
    await scene.say('Ana', 'Rest.', { picks: ['sit', 'smile', 'wave'] });
    expect(passes(scene)).toEqual([['movement', 'mood', 'default'], ['mood']]);
    expect(scene.fired).toEqual(['sit', 'smile', 'wave']);
  });

  test.each([
    [call('sulk'), '"sulk" is not on offer'],
    [call('glare', { at: 'nobody' }), '"at"'],
  ])('ask once more after the bad pick %j, and then take it as none', async (pick, mistake) => {
    const scene = await rehearse(
      inn.scenario([
        inn.action({ name: 'sulk', description: 'x', layer: 'mood', disabled: true }),
        inn.action({ name: 'glare', description: 'x', layer: 'mood', arguments: { at: z.enum(['door']) } }),
        sit,
      ]),
    );
    await scene.say('Ana', 'Boo.', { picks: [pick, 'sit'] });
    expect([scene.fired, passes(scene)]).toEqual([['sit'], [['movement', 'mood'], ['mood']]]);
    expect(scene.prompts.at(-1)?.text).toContain(mistake);
  });

  test('take a corrected pick, whatever its case', async () => {
    const answers = ['grin', 'Smile'];
    const { chat, transcript } = await goLive(
      inn.scenario([inn.action({ name: 'smile', description: 'x', note: 'A smile.' })]),
      { pick: async () => ({ default: { action: answers.shift() ?? '', arguments: {} } }) },
    );
    await chat.send({ player: ana, text: 'Hello.' });
    expect((await transcript()).at(-1)).toBe('note: A smile.');
  });

  test('do not hold up the reply when inference fails', async () => {
    const { chat, transcript, logged } = await goLive(
      inn.scenario([inn.action({ name: 'smile', description: 'x', timing: 'afterUser' })]),
      { pick: () => Promise.reject(new StageflagError('model_busy', 'Overloaded.')) },
    );
    expect(await chat.send({ player: ana, text: 'Hello.' })).toEqual({ ok: true });
    expect(await transcript()).toEqual(['player: Hello.', 'character: Okay.']);
    expect(logged).toEqual([expect.stringContaining('Overloaded.')]);
    expect((await chat.inspect()).steps).toContainEqual(expect.objectContaining({ code: 'inference_failed' }));
  });
});

describe('the speaker', () => {
  const scenario = inn.scenario([
    inn.event({ name: 'cue_bard', run: (_, chat) => chat.nextSpeaker('bard') }),
    inn.event({ name: 'cut_in', timing: 'beforeCharacter', match: 'song', trigger: 'cue_bard' }),
    inn.event({
      name: 'close_up',
      run(_, chat) {
        for (const role of ['host', 'bard'] as const) chat.setRoleEnabled(role, false);
      },
    }),
  ]);

  test('is the one replied to, else the first named, else the last, else the first on stage', async () => {
    const scene = await rehearse(scenario);
    for (const [text, replyTo, role] of [
      ['Hello.', undefined, 'host'],
      ['Is PELL in, Mara?', undefined, 'bard'],
      ['Marathon? Odile?', undefined, 'bard'],
      ['Pell is loud.', 'host', 'host'],
      ['Pell?', 'cook', 'bard'],
    ] as const) {
      await scene.say('Ana', text, { replyTo });
      expect(speakers(scene)).toEqual([role]);
    }
  });

  test('is above all the one that a script forced, for one reply', async () => {
    const scene = await rehearse(scenario);
    await scene.trigger('cue_bard');
    for (const [text, role] of [
      ['Mara?', 'bard'],
      ['Mara?', 'host'],
      ['A song, Mara?', 'bard'],
    ] as const) {
      await scene.say('Ana', text, { replyTo: 'host' });
      expect(speakers(scene)).toEqual([role]);
    }
  });

  test('is nobody when the stage is empty', async () => {
    const scene = await rehearse(scenario);
    await scene.trigger('close_up');
    await scene.say('Ana', 'Mara?');
    expect([scene.onStage, scene.shown, scene.prompts]).toEqual([[], ['Mara?'], []]);
  });
});

describe('inputs that arrive during a turn', () => {
  const heard = { kind: 'event', name: 'heard', timing: 'afterUser', instructions: 'heard {{ user }}' };

  async function interrupt(scenario: ReturnType<typeof unchecked>) {
    const { open, opened } = gate();
    const live = await goLive(scenario, {
      async *reply() {
        await opened;
        yield* round(['Okay.']);
      },
    });
    const sent = [live.chat.send({ player: ana, text: 'first' })];
    await vi.waitUntil(() => live.replies.length === 1);
    sent.push(...[bo, bo, ana].map((player) => live.chat.send({ player, text: 'more' })));
    await vi.waitUntil(() => live.events.filter(({ type }) => type === 'accepted').length === 4);
    return { ...live, finish: () => Promise.all([open(), ...sent]) };
  }
  const gist = (lines: string[]) => lines.flatMap((line) => line.match(/heard \w+|Okay/) ?? []).join(', ');

  test('wait, each get their own step, and share one reply', async () => {
    const { transcript, finish } = await interrupt(unchecked([heard], uncheckedWorld({})));
    expect(await transcript()).toEqual(['player: first', 'instructions: heard Ana']);
    await finish();
    expect(gist(await transcript())).toBe('heard Ana, Okay, heard Bo, heard Bo, heard Ana, Okay');
  });

  test.each([
    ['player state', unchecked([heard])],
    [
      'approvals',
      unchecked([heard, { kind: 'tool', name: 'rob', description: 'x', approval: 'player' }], uncheckedWorld({})),
    ],
  ])("share it only with the same player's, in a scenario with %s", async (_, scenario) => {
    const { transcript, finish } = await interrupt(scenario);
    await finish();
    expect(gist(await transcript())).toBe('heard Ana, Okay, heard Bo, heard Bo, Okay, heard Ana, Okay');
  });
});

describe('a chain ends, and says so, after', () => {
  test.each([
    [undefined, 3],
    [{ repliesPerInput: 1 }, 1],
  ])('its replies (limits %j)', async (limits, count) => {
    const nag = inn.event({ name: 'nag', timing: 'afterCharacter', event: 'A knock.' });
    const scene = await quietly(inn.scenario([nag]), { limits });
    await scene.say('Ana', 'Hello.');
    expect([speakers(scene).length, scene.problems]).toEqual([count, [expect.stringContaining('repliesPerInput')]]);
  });

  test('8 rounds of tools', async () => {
    const scene = await quietly(inn.scenario([inn.tool({ name: 'dig', description: 'x' })]));
    await scene.say('Ana', 'Dig.', { reply: Array.from({ length: 20 }, () => ['More.', call('dig')]).flat() });
    expect([scene.fired.length, scene.problems]).toEqual([8, [expect.stringContaining('toolRounds')]]);
  });

  test('16 triggers in a row', async () => {
    const scene = await quietly(inn.scenario([inn.event({ name: 'echo', trigger: 'echo' })]));
    await scene.trigger('echo');
    expect([scene.fired.length, scene.problems]).toEqual([17, [expect.stringContaining('triggerDepth')]]);
  });

  test('so many triggers, however they branch', async () => {
    const hydra = inn.event({ name: 'hydra', trigger: ['hydra', 'hydra'] });
    const scene = await quietly(inn.scenario([hydra]), { limits: { triggersPerTurn: 10 } });
    await scene.trigger('hydra');
    expect([scene.fired.length, scene.problems[0]]).toEqual([11, expect.stringContaining('triggersPerTurn')]);
  });

  test('3 timers with no player between them', async () => {
    const drip = inn.event({
      name: 'drip',
      timing: 'timer',
      after: { seconds: 10, sinceFlag: 'cooldown' },
      setFlags: 'cooldown',
    });
    const scene = await quietly(inn.scenario([drip]));
    await scene.advance({ seconds: 100 });
    expect([scene.fired.length, scene.problems]).toEqual([3, [expect.stringContaining('timersInARow')]]);
    await scene.say('Ana', 'Still here.');
    await scene.advance({ seconds: 10 });
    expect(scene.fired).toEqual(['drip']);
  });
});

describe('a reply', () => {
  test('streams under the id that its entry then has', async () => {
    const { chat, events } = await goLive(inn.scenario([]), { reply: () => round(['Come', ' in.']) });
    await chat.send({ player: ana, text: 'Hello.' });
    const id = (await chat.transcript()).at(-1)?.id;
    expect(events.filter(({ type }) => ['speaking', 'text', 'entry'].includes(type))).toMatchObject([
      { entry: { text: 'Hello.' } },
      { type: 'speaking', role: 'host' },
      { id, delta: 'Come' },
      { id, delta: ' in.' },
      { entry: { id, text: 'Come in.' } },
    ]);
  });

  test.each([
    ['none', 1, 'character: Come in.'],
    ['bar_door', 2, 'character: Go away.'],
  ])(
    'starts while the pass before it runs, and is kept if that changes nothing (%s)',
    async (action, requests, last) => {
      const { open, opened } = gate();
      const { chat, replies, transcript } = await goLive(
        inn.scenario([
          inn.action({ name: 'bar_door', description: 'x', timing: 'afterUser', contexts: 'The door is barred.' }),
        ]),
        {
          pick: () => opened.then(() => ({ default: { action, arguments: {} } })),
          reply({ tail }) {
            open();
            return round([tail.direction.includes('barred') ? 'Go away.' : 'Come in.']);
          },
        },
        { earlyReply: true },
      );
      await chat.send({ player: ana, text: 'Knock.' });
      expect([replies.length, await transcript()]).toEqual([requests, ['player: Knock.', last]]);
    },
  );

  test('that breaks off is taken back, and players never read the error', async () => {
    const { chat, events, transcript } = await goLive(inn.scenario([]), {
      async *reply() {
        yield { type: 'text', delta: 'Come' };
        throw new Error('socket 10.1.2.3 closed');
      },
    });
    expect(await chat.send({ player: ana, text: 'Hello.' })).toMatchObject({ code: 'failed' });
    expect(events.map(({ type }) => type)).toContain('retract');
    expect(await transcript()).toEqual(['player: Hello.', 'failure: The model could not be reached, or broke off.']);
  });

  test('with no text posts nothing empty, and the turn ends', async () => {
    const { chat, events, transcript } = await goLive(inn.scenario([]), { reply: () => round([' ', '\n']) });
    await chat.send({ player: ana, text: 'Hello.' });
    expect(await transcript()).toEqual(['player: Hello.', 'failure: The model had nothing to say.']);
    expect(events.at(-1)?.type).toBe('idle');
  });
});

test('rules that a cut turn leaves over still match its message', async () => {
  const scenario = inn.scenario([
    inn.event({ name: 'storm', match: 'storm', story: 'Thunder.' }),
    inn.event({ name: 'shutters', match: 'storm', note: 'The shutters bang.' }),
  ]);
  const { chat, transcript } = await goLive(scenario, { write: () => Promise.reject(new Error('Down.')) });
  await chat.send({ player: ana, text: 'A storm!' });
  await chat.send({ player: ana, text: 'Hello?' });
  expect(await transcript()).toContain('note: The shutters bang.');
});

test('characters on stage greet, and a greeting counts as a message', async () => {
  const world = defineWorld({
    name: 'gate',
    roles: {
      guard: { name: 'Ulf', greeting: '{{ char }} bars the way.' },
      thief: { name: 'Wren', greeting: 'Psst.', onStage: false },
    },
  });
  const scene = await rehearse(world.scenario([world.event({ name: 'bell', after: { messages: 2 } })]));
  expect(scene.shown).toEqual(['Ulf bars the way.']);
  await scene.say('Ana', 'Let me in.');
  expect(scene.fired).toEqual(['bell']);
});

test('a player joins with their first input or by command, and keeps what they hold when they leave', async () => {
  const scene = await rehearse(
    inn.scenario([]).script((chat) => {
      chat.addEventListener('playerJoined', (e) => {
        chat.variables.gold += 1;
        chat.instructions(`${e.player?.name} makes ${chat.players.length}`);
      });
    }),
  );
  await scene.chat.join({ id: 'Bo', name: 'Bo' });
  await scene.say('Ana', 'Hello.');
  expect(scene.shown).toEqual(['Bo makes 1', 'Ana makes 2', 'Hello.', 'Okay.']);
  await scene.chat.leave({ id: 'Bo', name: 'Bo' });
  await scene.say('Ana', 'Alone?');
  expect(told(scene)).not.toContain('Bo');
  await scene.say('Bo', 'Back.');
  expect(scene.player('Bo').variables.gold).toBe(12);
});
