import { z } from 'stageflag';
import { rehearse, type Scene } from 'stageflag/testing';
import { describe, expect, test, vi } from 'vitest';
import { inn, mistakesIn, quietly, unchecked } from './inn.ts';
import { ana, bo, gate, goLive, round } from './live.ts';

/** Which of the next turns fire anything, counted from 1. Each turn is two messages. */
async function firingTurns(
  scene: Pick<Scene, 'fired'> & { say(player: string, text: string): unknown },
  count: number,
) {
  const turns = [];
  for (let turn = 1; turn <= count; turn++) {
    await scene.say('Ana', 'And then?');
    if (scene.fired.length > 0) turns.push(turn);
  }
  return turns;
}

describe('events', () => {
  test('that are offered at the start fire in list order, each checked again, with no model asked', async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.event({ name: 'shut', when: '!door_closed', setFlags: 'door_closed' }),
        inn.event({ name: 'draught', when: '!door_closed' }),
        inn.event({ name: 'warmth', when: 'door_closed' }),
        inn.event({ name: 'creak', match: '.' }),
        inn.event({ name: 'by_trigger_only' }),
      ]),
    );
    await scene.say('Ana', 'Hello.');
    expect([scene.fired, scene.prompts.length]).toEqual([['shut', 'creak'], 1]);
    await scene.say('Ana', 'Hello.');
    expect(scene.fired).toEqual(['warmth', 'creak']);
  });

  test("count from the chat's start, and fire once", async () => {
    const scene = await rehearse(inn.scenario([inn.event({ name: 'dusk', after: { messages: 4 } })]));
    expect(await firingTurns(scene, 6)).toEqual([3]);
  });

  test('wait for both messages and seconds', async () => {
    const scene = await rehearse(inn.scenario([inn.event({ name: 'dusk', after: { messages: 1, seconds: 60 } })]));
    expect(await firingTurns(scene, 2)).toEqual([]);
    await scene.advance({ seconds: 60 });
    expect([scene.fired, await firingTurns(scene, 2)]).toEqual([[], [1]]);
  });

  test('wait for their flag, and fire once each time that it is set', async () => {
    const sneeze = inn.event({ name: 'sneeze', after: { messages: 3, sinceFlag: 'is_drenched' } });
    const scene = await rehearse(inn.scenario([sneeze]));
    expect(await firingTurns(scene, 3)).toEqual([]);
    for (const _ of ['set', 'set again']) {
      await scene.adjust({ flags: 'is_drenched' });
      expect(await firingTurns(scene, 4)).toEqual([2]);
    }
  });

  test("count from a player's own flag for that player", async () => {
    const scene = await rehearse(
      inn.scenario([inn.event({ name: 'cough', after: { messages: 1, sinceFlag: 'poisoned' } })]),
      {
        flags: ['poisoned'],
      },
    );
    const fired = [];
    for (const player of ['Ana', 'Bo', 'Ana']) {
      await scene.say(player, 'Ugh.');
      fired.push(scene.fired.length);
    }
    expect(fired).toEqual([1, 1, 0]);
  });

  test('loop when they set the flag that they count from', async () => {
    const chime = inn.event({ name: 'chime', after: { messages: 4, sinceFlag: 'cooldown' }, setFlags: 'cooldown' });
    expect(await firingTurns(await rehearse(inn.scenario([chime])), 8)).toEqual([3, 5, 7]);
  });

  test("take their chance from the chat's dice", async () => {
    const turns = async (probability: number, seed: number) =>
      firingTurns(await rehearse(unchecked([{ kind: 'event', name: 'gust', probability }]), { seed }), 12);
    const half = await turns(0.5, 1);
    expect([(await turns(0, 1)).length, (await turns(1, 1)).length]).toEqual([0, 12]);
    expect(await turns(0.5, 1)).toEqual(half);
    expect(await turns(0.5, 2)).not.toEqual(half);
  });
});

describe('a timer', () => {
  const bell = inn.event({
    name: 'bell',
    timing: 'timer',
    after: { seconds: 60 },
    when: '!door_closed',
    event: 'Dong.',
  });

  test('fires once with no message, also after a restart, and a character reacts', async () => {
    const scene = await rehearse(inn.scenario([bell]));
    await scene.advance({ seconds: 59 });
    await scene.restart();
    expect(scene.shown).toEqual([]);
    await scene.advance({ seconds: 1 }, { reply: 'Closing time.' });
    await scene.advance({ seconds: 600 });
    expect(scene.shown).toEqual(['Dong.', 'Closing time.']);
  });

  test('waits until its condition holds', async () => {
    const scene = await rehearse(inn.scenario([bell]), { flags: ['door_closed'] });
    await scene.advance({ seconds: 600 });
    expect(scene.shown).toEqual([]);
    await scene.adjust({ flags: '!door_closed' });
    expect(scene.shown).toContain('Dong.');
  });

  test.each([
    { match: 'x' },
    { once: 'player' },
    { when: '!poisoned' },
    { when: '$pot < $gold' },
    { setFlags: '!poisoned' },
  ])('has no message and no player for %j', (field) => {
    expect(mistakesIn([{ ...bell, ...field }])[0]?.message).toContain('no acting player');
  });

  test('needs its seconds', () => {
    expect(mistakesIn([{ kind: 'event', name: 'bell', timing: 'timer' }])).toMatchObject([{ where: 'bell.after' }]);
  });
});

describe('a button', () => {
  test('is hidden by when, greyed by enabledWhen, and labelled by a template', async () => {
    const take = inn.button({ name: 'take', label: 'Take {{ $pot }}', when: '!door_closed', enabledWhen: '$pot > 0' });
    const scene = await rehearse(inn.scenario([take]));
    expect(scene.buttons).toEqual([{ name: 'take', label: 'Take 0', enabled: false }]);
    expect(await scene.press('Ana', 'take')).toMatchObject({ code: 'not_offered' });
    await scene.adjust({ variables: { pot: 4 } });
    expect(scene.buttons).toEqual([{ name: 'take', label: 'Take 4', enabled: true }]);
    await scene.adjust({ flags: 'door_closed' });
    expect(scene.buttons).toEqual([]);
  });

  test.each([
    ['poisoned', true],
    ['!(poisoned || $gold == 10)', true],
    ['poisoned && door_closed', false],
    [(chat: { variables: { gold: number } }) => chat.variables.gold > 99, true],
    [(_: unknown, e: { player: { name: string } }) => e.player.name === 'Bo', true],
  ])('is drawn for everyone when %s is %s for someone, and checked at the press', async (when, drawn) => {
    const scene = await quietly(unchecked([{ kind: 'button', name: 'cure', label: 'Cure', when }]));
    expect(scene.buttons.length > 0).toBe(drawn);
    expect(await scene.press('Ana', 'cure')).toMatchObject({ code: 'not_offered' });
  });

  test('may be on any part, which players can then fire with arguments', async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.action({
          name: 'bet',
          description: 'x',
          button: { label: 'Bet' },
          arguments: { sum: z.int() },
          note: '{{ arguments.sum }}',
        }),
        inn.event({ name: 'no_button', usableBy: 'players' }),
      ]),
    );
    await scene.press('Ana', 'bet', { sum: '4' });
    expect([scene.shown, (await scene.press('Ana', 'no_button')).ok]).toEqual([['4'], false]);
  });

  test('is checked when its turn runs, and a repeated press that still waits is dropped', async () => {
    const { open, opened } = gate();
    const { chat, replies } = await goLive(inn.scenario([inn.button({ name: 'last_pie', label: 'Pie', once: true })]), {
      async *reply() {
        await opened;
        yield* round(['Okay.']);
      },
    });
    const turn = chat.send({ player: ana, text: 'Hungry.' });
    await vi.waitUntil(() => replies.length > 0);
    const presses = [ana, bo].map((player) => chat.press({ player, name: 'last_pie' }));
    expect(await chat.press({ player: ana, name: 'last_pie' })).toMatchObject({ code: 'duplicate' });
    open();
    expect(await Promise.all([turn, ...presses])).toMatchObject([{ ok: true }, { ok: true }, { code: 'not_offered' }]);
  });
});
