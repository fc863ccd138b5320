import fc from 'fast-check';
import { type ChatOf, defineWorld, z } from 'stageflag';
import { call, rehearse } from 'stageflag/testing';
import { describe, expect, test } from 'vitest';
import { inn, mistakesIn, quietly, told, unchecked, uncheckedWorld } from './inn.ts';

/** A scene whose event `act` runs this code. */
function acting(code: (chat: ChatOf<typeof inn>) => void) {
  return quietly(inn.scenario([inn.event({ name: 'act', run: (_, chat) => code(chat) })]));
}

test('a set flag filters out the action that sets it, and brings its context into every prompt', async () => {
  const scene = await rehearse(
    inn.scenario([
      inn.action({ name: 'wear_hat', description: 'Puts on a hat.', when: '!wears_hat', setFlags: 'wears_hat' }),
      inn.action({ name: 'wave', description: 'Waves a hand.' }),
      inn.context({ name: 'hat', when: 'wears_hat', text: '{{ char }} has a hat on.' }),
    ]),
  );
  await scene.say('Ana', 'Cold head?', { picks: ['wear_hat'] });
  expect(told(scene)).not.toContain('has a hat on');
  for (const text of ['Suits you.', 'Really.']) {
    await scene.say('Ana', text);
    expect(told(scene)).toContain('Mara has a hat on.');
    expect(told(scene, 'inference')).not.toContain('wear_hat');
  }
});

describe('names', () => {
  test('take letters of any script, and mind their case', async () => {
    const world = uncheckedWorld({ flags: ['门.开', 'été_2', 'Lit', 'lit'] });
    const scene = await rehearse(
      unchecked(
        [
          { kind: 'event', name: 'open', setFlags: '门.开, été_2, Lit' },
          { kind: 'context', name: 'draught', when: '门 && été_2 && Lit && !lit', text: 'A draught.' },
        ],
        world,
      ),
    );
    await scene.trigger('open');
    expect(scene.offered()).toContain('draught');
  });

  test.each(['2nd', 'wears hat', 'wears-hat', 'pose.', '.pose', ''])('cannot be %j', (name) => {
    expect(mistakesIn([], uncheckedWorld({ flags: [name] }))).toMatchObject([{ code: 'bad_name' }]);
  });
});

describe('a set list', () => {
  test.each([
    ['wears_hat', '!wears_hat, ponytail_visible', ['ponytail_visible']],
    ['wears_hat', ['!wears_hat', 'ponytail_visible'], ['ponytail_visible']],
    ['cooldown', 'wears_hat,!wears_hat , !cooldown,cooldown', ['cooldown']],
    ['pose.standing', 'pose.dancing', ['pose.dancing']],
    ['pose.standing', 'state.intro', ['pose.standing', 'state.intro']],
    ['pose.standing', '!pose.sitting', ['pose.standing']],
    ['pose.standing', '!pose.standing', []],
    ['pose.standing', '!pose', []],
  ])('with %s set, %j leaves %j', async (before, setFlags, after) => {
    const scene = await rehearse(unchecked([{ kind: 'event', name: 'change', setFlags }]), { flags: [before] });
    await scene.trigger('change');
    expect(scene.flags).toEqual(after);
  });

  test('cannot set a whole group', () => {
    expect(mistakesIn([{ kind: 'event', name: 'strike', setFlags: 'pose' }])[0]?.message).toContain('pose.sitting');
  });

  test('always does what a plain set of names would', async () => {
    const flags = ['a', 'ab', 'a_b', 'p.x', 'p.y', 'p.x.deep', 'pp.x', 'q.x'];
    const readable = [...flags, 'p', 'pp', 'q'];
    const change = fc.constantFrom(...flags, ...readable.map((name) => `!${name}`));
    const contexts = readable.map((when, index) => ({ kind: 'context', name: `reads_${index}`, when, text: when }));
    const scenario = unchecked(contexts, uncheckedWorld({ flags }));
    const within = (name: string) => (flag: string) => `${flag}.`.startsWith(`${name}.`);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.array(change, { maxLength: 6 }), { maxLength: 4 }), async (lists) => {
        const scene = await rehearse(scenario);
        let expected: string[] = [];
        for (const list of lists) {
          for (const item of list) {
            const cleared = within(item.startsWith('!') ? item.slice(1) : (item.split('.')[0] ?? ''));
            expected = [...expected.filter((flag) => !cleared(flag)), ...(item.startsWith('!') ? [] : [item])];
          }
          await scene.adjust({ flags: list.join(', ') });
          expect(scene.flags).toEqual(expected.toSorted());
          expect(scene.offered()).toEqual(
            contexts.filter(({ when }) => expected.some(within(when))).map(({ name }) => name),
          );
        }
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe('from a script', () => {
  test('flags are set, unset and read', async () => {
    const seen: boolean[] = [];
    const scene = await acting((chat) => {
      chat.setFlag('wears_hat');
      seen.push(chat.hasFlag('wears_hat'));
      chat.unsetFlag('wears_hat');
      seen.push(chat.hasFlag('wears_hat'));
      chat.setFlag('is_drenched');
      chat.setFlag('door_closed');
      chat.setFlag('!door_closed');
      chat.setFlag('pose.sitting');
      seen.push(chat.hasFlag('pose'));
      chat.setFlags('wears_hat', 'pose.standing', '!is_drenched');
    });
    await scene.trigger('act');
    expect(seen).toEqual([true, false, true]);
    expect(scene.flags).toEqual(['pose.standing', 'wears_hat']);
  });

  test('unsetting a list sets nothing', async () => {
    const scene = await acting((chat) => chat.unsetFlag('wears_hat, cooldown' as 'cooldown'));
    await scene.adjust({ flags: 'wears_hat' });
    await scene.trigger('act');
    expect(scene.flags).toEqual([]);
  });

  test('a misspelt flag fails the firing, and names the right one', async () => {
    const scene = await acting((chat) => chat.setFlag('wears_hta' as 'wears_hat'));
    await scene.trigger('act');
    expect(scene.problems[0]).toContain('Did you mean "wears_hat"?');
  });
});

describe('an expiring flag', () => {
  test('clears on the n-th later message, before anything reacts to it', async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.event({ name: 'cast', run: (_, chat) => chat.setFlag('cooldown', { messages: 3 }) }),
        inn.event({ name: 'ready', when: '!cooldown' }),
      ]),
    );
    await scene.trigger('cast');
    await scene.say('Ana', 'One.', { reply: 'Two.' });
    expect([scene.flags, scene.fired]).toEqual([['cooldown'], []]);
    await scene.say('Ana', 'Three.');
    expect([scene.flags, scene.fired]).toEqual([[], ['ready']]);
  });

  test('counts no injected message, and a reply with calls only once', async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.event({ name: 'cast', run: (_, chat) => chat.setFlag('cooldown', { messages: 3 }) }),
        inn.tool({ name: 'fuss', description: 'Fuss.', note: 'a', secret: 'b', event: 'c', story: 'd' }),
      ]),
    );
    await scene.trigger('cast');
    await scene.say('Ana', 'One.', { reply: ['Two,', call('fuss'), 'still two.'] });
    expect(scene.flags).toEqual(['cooldown']);
  });

  test('clears after its seconds, also while the bot is down', async () => {
    const scene = await acting((chat) => chat.setFlag('cooldown', { seconds: 120 }));
    await scene.trigger('act');
    await scene.advance({ seconds: 119 });
    await scene.restart();
    expect(scene.flags).toEqual(['cooldown']);
    await scene.advance({ seconds: 1 });
    expect(scene.flags).toEqual([]);
  });

  test('does not age while the chat is paused', async () => {
    const scene = await acting((chat) => chat.setFlag('cooldown', { seconds: 60 }));
    await scene.trigger('act');
    await scene.chat.pause();
    await scene.advance({ seconds: 600 });
    await scene.chat.resume();
    await scene.advance({ seconds: 59 });
    expect(scene.flags).toEqual(['cooldown']);
  });

  test('lasts for good once it is set again without an expiry', async () => {
    const scene = await acting((chat) => chat.setFlag('cooldown', { seconds: 10 }));
    await scene.trigger('act');
    await scene.adjust({ flags: 'cooldown' });
    await scene.advance({ seconds: 60 });
    expect(scene.flags).toEqual(['cooldown']);
  });

  test('always clears at the earlier of its two limits, counted from its latest setting', async () => {
    const steps = fc.array(fc.oneof(fc.constantFrom('set', 'say'), fc.integer({ min: 1, max: 20 })), { maxLength: 8 });
    const expiries = fc.record({ messages: fc.integer({ min: 1, max: 6 }), seconds: fc.integer({ min: 1, max: 40 }) });
    await fc.assert(
      fc.asyncProperty(expiries, steps, async (expiry, script) => {
        const scene = await acting((chat) => chat.setFlag('cooldown', expiry));
        let left = { ...expiry };
        for (const step of ['set', ...script]) {
          if (typeof step === 'number') {
            await scene.advance({ seconds: step });
            left.seconds -= step;
          } else if (step === 'say') {
            await scene.say('Ana', 'Now?');
            left.messages -= 2;
          } else {
            await scene.trigger('act');
            left = { ...expiry };
          }
          expect(scene.flags.includes('cooldown')).toBe(left.messages > 0 && left.seconds > 0);
        }
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test.each([{ messages: 0 }, { seconds: -1 }, { seconds: Number.NaN }, { minutes: 2 }, 10])(
    'is refused with the expiry %j',
    async (expiry) => {
      const scene = await acting((chat) => chat.setFlag('cooldown', expiry as { seconds: number }));
      await scene.trigger('act');
      expect([scene.flags, scene.problems]).toEqual([[], [expect.stringContaining('An expiry is')]]);
    },
  );
});

describe('once', () => {
  const confess = inn.action({ name: 'confess', description: 'Owns up.', once: true });

  test('fires a part once in the chat, through a hidden flag that conditions can read', async () => {
    const scene = await rehearse(inn.scenario([confess, inn.context({ name: 'guilt', when: '_confess', text: 'x' })]));
    expect(scene.offered()).toEqual(['confess']);
    await scene.say('Ana', 'Was it you?', { picks: ['confess'] });
    expect([scene.fired, scene.flags]).toEqual([['confess'], []]);
    await scene.restart();
    expect(scene.offered()).toEqual(['guilt']);
    expect(scene.why('confess')).toMatch(/^once/);
  });

  test('is armed again by unsetting that flag', async () => {
    const scene = await rehearse(inn.scenario([confess, inn.event({ name: 'forget', setFlags: '!_confess' })]));
    await scene.trigger('confess');
    await scene.trigger('forget');
    expect(scene.offered()).toContain('confess');
  });

  test('may be once for each player', async () => {
    const scene = await rehearse(inn.scenario([inn.button({ name: 'free_ale', label: 'Ale', once: 'player' })]));
    await scene.press('Ana', 'free_ale');
    expect(await scene.press('Ana', 'free_ale')).toMatchObject({ ok: false, code: 'not_offered' });
    expect(await scene.press('Bo', 'free_ale')).toMatchObject({ ok: true });
  });

  test('puts a context in one reply only', async () => {
    const scene = await rehearse(inn.scenario([inn.context({ name: 'shock', once: true, text: 'A first look.' })]));
    await scene.say('Ana', 'Hello.');
    expect(told(scene)).toContain('A first look.');
    await scene.say('Ana', 'Hello again.');
    expect(told(scene)).not.toContain('A first look.');
  });
});

test('a group of flags makes a state machine', async () => {
  const scene = await rehearse(
    inn.scenario([
      inn.event({ name: 'body', when: 'state.intro', match: 'scream', setFlags: 'state.investigation' }),
      inn.event({ name: 'accuse', when: 'state.investigation', match: 'you did', setFlags: 'state.confrontation' }),
    ]),
    { flags: ['state.intro'] },
  );
  const states = [];
  for (const text of ['You did it!', 'A scream!', 'You did it!', 'Another scream!']) {
    await scene.say('Ana', text);
    states.push(...scene.flags);
  }
  expect(states).toEqual(['state.intro', 'state.investigation', 'state.confrontation', 'state.confrontation']);
});

describe('what is kept per player', () => {
  const scenario = inn.scenario([
    inn.button({ name: 'sip', label: 'Sip', setFlags: 'poisoned', run: (_, chat) => (chat.variables.gold -= 3) }),
    inn.event({ name: 'tax', run: (_, chat) => (chat.variables.gold -= 1) }),
    inn.event({ name: 'report', when: '!poisoned && $gold == 10', note: '{{ $gold }} gold' }),
    inn.event({ name: 'cure', run: (_, chat) => chat.player('Ana')?.unsetFlag('poisoned') }),
  ]);

  test("is the acting player's", async () => {
    const scene = await rehearse(scenario, { players: ['Ana', 'Bo'] });
    await scene.press('Ana', 'sip');
    expect([scene.player('Ana').flags, scene.player('Ana').variables]).toEqual([['poisoned'], { gold: 7 }]);
    expect([scene.player('Bo').flags, scene.player('Bo').variables, scene.flags]).toEqual([[], { gold: 10 }, []]);
    expect(scene.offered('Ana')).not.toContain('report');
    expect(scene.offered('Bo')).toContain('report');
  });

  test('reads as unset or default when nobody acts, and is written only through a player', async () => {
    const scene = await quietly(scenario);
    await scene.press('Ana', 'sip');
    await scene.trigger('report');
    expect(scene.shown).toEqual(['10 gold']);
    for (const name of ['sip', 'tax']) {
      expect(await scene.trigger(name)).toMatchObject({ code: 'failed', message: /no player is acting/ });
    }
    await scene.trigger('cure');
    expect([scene.player('Ana').flags, scene.player('Ana').variables]).toEqual([[], { gold: 7 }]);
  });
});

describe('variables', () => {
  test('are changed in place, and checked only when the firing commits', async () => {
    const scene = await acting(({ variables }) => {
      variables.pot -= 5;
      variables.pot += 7;
      variables.shelf.push('rum');
    });
    await scene.trigger('act');
    expect(scene.variables).toEqual({ pot: 2, mood: 'calm', shelf: ['rum'] });
  });

  test.each([
    ['pot', -1, '$pot'],
    ['mood', 'merry', '$mood'],
    ['shelf', new Set(['rum']), 'a Set'],
    ['pot', Number.NaN, 'NaN'],
    ['pott', 1, 'Did you mean "pot"?'],
  ])('drop the firing that sets %s to %s', async (name, value, problem) => {
    const scene = await acting((chat) => {
      chat.setFlag('wears_hat');
      Object.assign(chat.variables, { [name]: value });
    });
    await scene.trigger('act');
    expect([scene.flags, scene.variables]).toEqual([[], { pot: 0, mood: 'calm', shelf: [] }]);
    expect(scene.problems[0]).toContain(problem);
  });

  test('never share a default between players', async () => {
    const world = defineWorld({
      name: 'camp',
      roles: {},
      player: { variables: { bag: z.array(z.int()).default([]) } },
    });
    const loot = world.button({ name: 'loot', label: 'Loot', run: (_, chat) => chat.variables.bag.push(1) });
    const scene = await rehearse(world.scenario([loot]), { players: ['Bo'] });
    await scene.press('Ana', 'loot');
    expect([scene.player('Ana').variables.bag, scene.player('Bo').variables.bag]).toEqual([[1], []]);
  });
});
