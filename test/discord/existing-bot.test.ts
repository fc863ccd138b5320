import { expect, test } from 'vitest';
import booth from '../../examples/existing-bot/scenario.ts';
import { setUp } from '../../examples/existing-bot/set-up.ts';
import { labels, setTable } from '../support/table.ts';

test('a bot gains a scenario, and its own command and button work as before', async () => {
  const t = await setTable(booth, { plugIn: setUp });
  await t.discord.until(() => t.discord.commands().length === 4);

  t.reply('Let us see.', { call: 'draw_card' }, 'Oh dear.');
  await t.press(t.ana, t.posts()[0], 'Pay a coin');
  expect(t.shown().slice(1)).toEqual([
    'Narrator: Ana puts a coin on the table.',
    'Madame Zofia: Let us see.',
    'Madame Zofia: [🔮 Draw card]',
    'Madame Zofia: Oh dear.',
  ]);
  expect(t.client.user.presence.activities[0].name).toBe(`Last drawn: ${t.posts()[3].embeds[0].description}`);

  const coin = await t.ana.command(t.channel, 'coin').answer();
  expect(await t.ana.press(coin, 'Again').acknowledged()).toBe('update');
  await t.command(t.gm, 'scene undo');
  await t.restart();
  expect(t.posts().map(labels)).toEqual([['Pay a coin'], ['Again']]);
  expect([t.discord.commands().length, t.discord.refusals, t.logs]).toEqual([4, [], []]);
});
