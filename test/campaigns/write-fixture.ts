// Prints the store of one rich chat, as a fixture that every later release must open. Run it once for a new format:
//   node --import tsx --conditions=stageflag-source test/campaigns/write-fixture.ts > test/campaigns/format-2.json

import { ana, bo, say, startBot } from './bot.ts';

const bot = await startBot({ limits: { historyTokens: 140, undoTurns: 3 }, earlyReply: false }, { dollars: 0.01 });
const chat = await bot.start();
await chat.setPersona(bo, { name: 'Bo', description: 'A wet pedlar.' });
for (const [index, text] of ['I am WINTERBOURNE', 'confide', 'remember owls', 'sit roll wink', 'wind'].entries()) {
  await say(chat, text, ana, `message ${index}`);
  await chat.settled();
}
await chat.press({ name: 'buy', player: bo });
await chat.use({ name: 'pay', player: bo });
await chat.settled();
await bot.engine.memos.write(chat.id, { shown: 1 });

const reply = bot.model.hold('reply');
void say(chat, 'dance roll', ana, 'cut');
await reply.reached;
void say(chat, 'Is there a room?', bo, 'waiting');
await bot.next('accepted');
await bot.engine.close({ graceSeconds: 0 });

const records = [...bot.store.data].map(([key, text]) => `  ${JSON.stringify(key)}: ${JSON.stringify(text)}`);
console.log(`{\n${records.join(',\n')}\n}`);
