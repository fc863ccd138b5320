// What a turn costs the store, early and late in a long chat. Messages and replies have about 200 characters each.

import { ana, say, startBot } from '../../test/campaigns/bot.ts';

const TURNS = 500;
const bot = await startBot({}, { keep: false, dollars: 0.01 });
const chat = await bot.start();

for (let played = 0; played < 2500; played += TURNS) {
  const bytes = bot.stored().length;
  Object.assign(bot.store, { writesLeft: Number.MAX_SAFE_INTEGER, reads: 0 });
  for (let turn = played; turn < played + TURNS; turn++) {
    await say(chat, `roll ${'and so the rain went on '.repeat(8)}`, ana, `${turn}`);
  }
  const each = (total: number): string => (total / TURNS).toFixed(1);
  const writes = each(Number.MAX_SAFE_INTEGER - bot.store.writesLeft);
  const growth = each(bot.stored().length - bytes);
  console.log(`from turn ${played}: ${writes} writes, ${each(bot.store.reads)} reads and ${growth} more bytes a turn`);
}
await bot.engine.close();
