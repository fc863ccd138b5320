import { say, startBot } from '../campaigns/bot.ts';

/** Stores chats with a timer each, and restarts when one in `dueEvery` of them is overdue. */
export async function timerTrial(chats: number, dueEvery: number) {
  const bot = await startBot({}, { keep: false });
  const ids = Array.from({ length: chats }, (_, index) => index);
  const wind = async (index: number) => say(await bot.start(`chat ${index}`, `server ${index % 97}`), 'wind');
  for (const index of ids.filter((one) => one % dueEvery === 0)) await wind(index);
  // The others are due 55 s later, so the engine is stopped before any timer rings.
  await bot.pass(55);
  for (const index of ids.filter((one) => one % dueEvery > 0)) await wind(index);
  await bot.engine.close();
  await bot.pass(6);

  const rang: { chat: string; at: number }[] = [];
  const listen = () =>
    bot.engine.subscribe((event, chat) => {
      if (event.type === 'entry') rang.push({ chat: chat.id, at: bot.clock.now() });
    });
  bot.store.reads = 0;
  await bot.restart({ limits: { idleChats: Infinity } });
  const atStart = { readsAtStart: bot.store.reads, timersPending: bot.engine.stats().timersPending };
  listen();
  await bot.pass(51);
  const chatsLoaded = bot.engine.stats().chatsInMemory;
  await bot.restart();
  listen();
  await bot.pass(2);
  await bot.engine.close();

  const perSecond = new Map<number, number>();
  for (const { at } of rang) perSecond.set(at, (perSecond.get(at) ?? 0) + 1);
  return {
    chats,
    ...atStart,
    due: Math.ceil(chats / dueEvery),
    fired: rang.length,
    chatsThatFired: new Set(rang.map(({ chat }) => chat)).size,
    mostInOneSecond: Math.max(...perSecond.values()),
    chatsLoaded,
    errors: bot.logs,
  };
}
