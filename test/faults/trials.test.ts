import { expect, test } from 'vitest';
import { scratchFile } from '../support/stores.ts';
import { killTrial } from './kills.ts';
import { soakTrial } from './soak.ts';
import { timerTrial } from './timers.ts';

// bench/trials runs the same code with the full counts.

test('a bot that is killed loses nothing that it acknowledged or showed, and does nothing twice', async () => {
  const { acknowledged, faults } = await killTrial(4);
  expect(acknowledged).toBeGreaterThan(4);
  expect(faults).toEqual({ errors: [], lost: 0, doubled: 0, effectsAmiss: 0 });
}, 120_000);

test('after a restart, due timers fire once, at the capped rate, and no other chat is loaded', async () => {
  expect(await timerTrial(150, 3)).toMatchObject({
    timersPending: 150,
    fired: 50,
    chatsThatFired: 50,
    chatsLoaded: 50,
    mostInOneSecond: 20,
    errors: [],
  });
});

test('many turns in many chats keep few of them in memory, and leave nothing running', async () => {
  const { answered, mostInMemory, leftBehind } = await soakTrial(`sqlite:${scratchFile()}`, 100, 3, 30, () => {});
  expect(answered).toBe(300);
  expect(mostInMemory).toBeLessThanOrEqual(30 + 25);
  expect(leftBehind).toEqual({ work: 0, timeouts: 0, listeners: 0 });
}, 120_000);
