import { defineWorld } from 'stageflag';
import { describe, expect, it } from 'vitest';
import { check } from '#check';
import { found } from './plant.ts';

describe('what is left out', () => {
  function make() {
    const world = defineWorld({ name: 'inn', roles: { host: { name: 'Odile' } } });
    return {
      world,
      ring: world.button({ name: 'ring', label: 'x' }),
      knock: world.button({ name: 'knock', label: 'x' }),
    };
  }

  it('is a part that no scenario lists', () => {
    const { world, ring, knock } = make();
    const short = world.scenario([ring]);
    expect(check(short).findings).toMatchObject([{ code: 'left_out', part: 'knock' }]);
    world.scenario([knock]);
    expect(check(short).findings).toEqual([]);
  });

  it('is no part that a run-time set may give', () => {
    const { world, ring, knock } = make();
    expect(check(world.scenario([ring]).script((chat) => chat.setActions('door', () => [knock]))).findings).toEqual([]);
  });

  it('is a script whose scenario was dropped', () => {
    const { world, ring, knock } = make();
    const bare = world.scenario([ring, knock]);
    const scripted = bare.script(() => {}).script(() => {});
    expect(check(bare).findings).toMatchObject([{ code: 'left_out', message: expect.stringContaining('.script()') }]);
    expect(check(scripted).findings).toEqual([]);
  });
});

const action = { kind: 'action', description: 'When it fits.' };

it.each([
  ['odds on a manual event', { timing: 'manual', probability: 0.5 }, 'idle_field'],
  ['a wait on a manual event', { timing: 'manual', after: { messages: 2 } }, 'idle_field'],
  ['cancelling a reply that is out', { ...action, cancelReply: true }, 'idle_field'],
  ['the acting player in a label', { button: { label: 'Greet {{ user }}' } }, 'personal_label'],
  ['a placeholder in run', { run: (_, chat) => chat.note('{{ user }} bows.') }, 'literal_placeholder'],
  ['a placeholder in a text function', { note: () => '{{char}} bows.' }, 'literal_placeholder'],
  ['chat first in run', { run: (chat) => chat.note('Hm.') }, 'swapped_parameters'],
  ['e first in a condition', { when: (_e, chat) => chat.time.messages > 1 }, 'swapped_parameters'],
])('warns of %s', (_, x, code) => {
  expect(found({ x })).toEqual([expect.stringContaining(`warning ${code}`)]);
});

it('warns of a placeholder in a derived set', () => {
  const script = (chat) => chat.setActions('moves', () => [{ name: 'bow', description: 'When {{ char }} bows.' }]);
  expect(found({}, { script })).toEqual(['warning literal_placeholder']);
});

it.each([
  ['cancelling a reply in time', { ...action, timing: 'afterUser', cancelReply: true }],
  ['cancelling the reply that its own event asks for', { ...action, event: 'A bell.', cancelReply: true }],
  ['a placeholder in a declared text', { note: '{{ user }} bows.' }],
  ['a run that takes e apart', { run: ({ name }, chat) => chat.note(name) }],
])('passes %s', (_, x) => {
  expect(found({ x })).toEqual([]);
});
