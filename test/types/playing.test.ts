import { z } from 'stageflag';
import { call, rehearse } from 'stageflag/testing';
import { expect, test } from 'vitest';
import { heal, order } from './fixtures/inn/parts.ts';
import { inn } from './fixtures/inn/world.ts';

test('a player argument reaches run as a player, in both forms, and the world’s host stands in', async () => {
  const scene = await rehearse(inn.scenario([heal, order]), { players: ['Ana', 'Ben'] });
  await scene.say('Ana', 'Help him.', {
    reply: [call('heal', { target: 'Ben' }), call('order', { dish: 'eel', seats: [1], payer: 'Ben' }), 'Done.'],
  });
  expect(scene.calls.map(({ result }) => result)).toEqual(['true', 'ok']);
  expect(scene.player('Ben').flags).toEqual([]);
  expect(scene.player('Ben').variables.gold).toBe(9);
  expect(scene.player('Ana').flags).toEqual(['poisoned']);
});

test('parts that the world makes under computed names run in a derived set', async () => {
  const scenario = inn.scenario([]).script((chat) => {
    chat.setActions('shop', () =>
      chat.variables.stock.map((item) =>
        inn.tool({
          name: `buy_${item}`,
          description: 'Buy it.',
          arguments: { count: z.int() },
          run: (e) => `${e.arguments.count} of ${item}`,
        }),
      ),
    );
  });
  const scene = await rehearse(scenario, { variables: { stock: ['pie'] } });
  await scene.say('Ana', 'Two pies.', { reply: [call('buy_pie', { count: 2 }), 'Here.'] });
  expect(scene.calls).toMatchObject([{ result: '2 of pie' }]);
});
