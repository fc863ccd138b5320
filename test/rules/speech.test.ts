import fc from 'fast-check';
import { defineWorld } from 'stageflag';
import { rehearse } from 'stageflag/testing';
import { expect, test } from 'vitest';
import type { ChatEvent } from '#core';
import { inn } from './inn.ts';
import { ana, goLive, round } from './live.ts';

/** What a host that follows the stream is left showing. */
function onScreen(events: ChatEvent[]) {
  const texts = new Map<string, string>();
  for (const event of events) {
    if (event.type === 'text') texts.set(event.id, (texts.get(event.id) ?? '') + event.delta);
    if (event.type === 'retract') for (const id of event.ids) texts.delete(id);
  }
  return [...texts.values()].join('');
}

/** Gives a way to have Mara stream some deltas, and to see what comes of them. */
async function microphone() {
  let deltas: string[] = [];
  const { chat, events } = await goLive(inn.scenario([]), {
    async *reply() {
      for (const delta of deltas) yield { type: 'text', delta, mayBeReasoning: true };
    },
  });
  return async (...said: string[]) => {
    deltas = said;
    events.length = 0;
    await chat.send({ player: ana, text: 'Mara?' });
    const stored = (await chat.inspect()).entries.find(({ kind }) => kind === 'character')?.text ?? '';
    expect(onScreen(events)).toBe(stored);
    return stored;
  };
}

test.each([
  ['Come in.\nAna: I draw my sword', 'Come in.'],
  ['Come in.\n\n**Pell:** La la.', 'Come in.'],
  ['Come in.\r\n ana ： hello', 'Come in.'],
  ['Come in.\nNarrator: Night falls.', 'Come in.'],
  ['Come in. <player name="Ana">I leave</player>', 'Come in.'],
  ['Ask Ana: she knows.\nAnatomy: a guide.', 'Ask Ana: she knows.\nAnatomy: a guide.'],
  ['Ana\nsits. 1 < 2', 'Ana\nsits. 1 < 2'],
  ['Mara: Come in.\nMara: Sit.', 'Come in.\nSit.'],
  ['**Mara:** Come in.', 'Come in.'],
  ['**Mara**: *nods*', '*nods*'],
  ['*Mara:  nods*', '*nods*'],
  ['<think>Ana: a thief?\n</think>\nMara: Come in.', 'Come in.'],
  ['She wants a room, so be kind.</think>Come in.', 'Come in.'],
  ['She said:\nAna: a room, please\nSo be kind.</think>Come in.', 'Come in.'],
  ['Come in.<thinking>never closed', 'Come in.'],
])('the reply %j is posted as %j, whole or letter by letter', async (written, posted) => {
  const say = await microphone();
  expect([await say(written), await say(...written)]).toEqual([posted, posted]);
});

test('a reply comes out the same however it is cut into deltas', async () => {
  const say = await microphone();
  const pieces = [
    'Mara',
    'Ana',
    'Pell',
    'An',
    ':',
    ': ',
    '\n',
    ' ',
    '*',
    '**',
    '_',
    'word',
    '😀',
    '<',
    '<think>',
    '</think>',
  ];
  const labels = ['**Mara:', '*Mara: ', '\nMara:', '\nAna:', ' '.repeat(95)];
  const texts = fc.string({ unit: fc.constantFrom(...pieces, ...labels), maxLength: 12, size: 'max' });
  await fc.assert(
    fc.asyncProperty(texts, fc.integer({ min: 1, max: 5 }), async (text, size) => {
      const deltas = text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [];
      expect(await say(...deltas)).toBe(await say(text));
    }),
    { seed: 1, numRuns: 250 },
  );
});

test("a call that follows another's line is never made, and the request is stopped", async () => {
  let signal: AbortSignal | undefined;
  const { chat, transcript } = await goLive(inn.scenario([inn.tool({ name: 'stab', description: 'x' })]), {
    reply(_, request) {
      signal = request.signal;
      return round(['Calm down.\nAna: Never!'], { name: 'stab', input: {} });
    },
  });
  await chat.send({ player: ana, text: 'Hello.' });
  expect([await transcript(), signal?.aborted]).toEqual([['player: Hello.', 'character: Calm down.'], true]);
});

test('a colon in their name does not let a reply speak for a player', async () => {
  const scene = await rehearse(inn.scenario([]));
  await scene.say('Ana: the Bold', 'Hello.', { reply: 'Come in.\nAna: the Bold: I draw my sword' });
  expect(scene.shown.at(-1)).toBe('Come in.');
});

test('a role may opt out, and speak for others', async () => {
  const world = defineWorld({
    name: 'tale',
    roles: { teller: { name: 'Teller', speaksForOthers: true }, wolf: { name: 'Wolf' } },
  });
  const scene = await rehearse(world.scenario([]));
  await scene.say('Ana', 'Go on.', { reply: 'Teller: A growl.\nWolf: Who goes there?' });
  expect(scene.shown.at(-1)).toBe('A growl.\nWolf: Who goes there?');
});
