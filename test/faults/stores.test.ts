import { createEngine, openStore } from 'stageflag';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { actor } from '../campaigns/actor.ts';
import {
  ana,
  chatter,
  onScreen,
  quiet,
  SHORT_MEMORY,
  say,
  startBot,
  storedIds,
  texts,
  variables,
} from '../campaigns/bot.ts';
import inn from '../campaigns/inn.ts';
import { hasRedis, startRedis } from '../support/redis.ts';
import { faultyKeyv, fillDisk, lockSqlite, scratchFile } from '../support/stores.ts';

function opened(url) {
  const store = openStore(url);
  onTestFinished(() => store.disconnect());
  return store;
}

async function redis() {
  const server = await startRedis();
  onTestFinished(server.close);
  return server;
}

async function botOn(store, options = {}) {
  const bot = await startBot({ store, ...options });
  onTestFinished(() => bot.engine.close({ graceSeconds: 0 }));
  return bot;
}

const urls = {
  memory: async () => 'memory:',
  SQLite: async () => `sqlite:${scratchFile()}`,
  ...(hasRedis && { Redis: async () => (await redis()).url }),
};

describe.each(Object.keys(urls))('on %s', (kind) => {
  test('a chat plays, restarts, rings, summarises, undoes, forgets and is deleted', async () => {
    const bot = await botOn(opened(await urls[kind]()), SHORT_MEMORY);
    let chat = await bot.start('Table 🎲/1');
    await say(chat, 'sit and remember KESTRELWOOD', ana, 'first');
    await chatter(chat, 10);
    await say(chat, 'wind and roll');
    await chat.settled();
    const read = async () => [await chat.snapshot(), await chat.transcript(), await chat.summaries()];
    const before = await read();
    await bot.restart();
    chat = await bot.open('Table 🎲/1');
    expect(await read()).toEqual(before);
    expect(await say(chat, 'again', ana, 'first')).toMatchObject({ code: 'duplicate' });

    await bot.pass(60);
    expect(await variables(chat)).toMatchObject({ bells: 1 });
    await chat.undo();
    expect(await chat.transcript()).toEqual(before[1]);
    await chat.forget('ana');
    expect(JSON.stringify(await read())).not.toContain('KESTRELWOOD');
    await bot.engine.delete(chat.id);
    await bot.restart();
    expect([await bot.engine.open(chat.id), await bot.engine.chats('server'), bot.logs]).toEqual([undefined, [], []]);
  });
});

const ownKeyv = (how) => async () => {
  const faulty = faultyKeyv();
  const strike = () => {
    faulty.fail(how);
    return faulty.recover;
  };
  return { store: faulty.keyv, strike };
};

const outages = {
  'SQLite is locked': async () => {
    const path = scratchFile();
    return { store: opened(`sqlite:${path}`), strike: () => lockSqlite(path) };
  },
  "SQLite's disk is full": async () => {
    const store = opened(`sqlite:${scratchFile()}`);
    return { store, strike: () => fillDisk(store) };
  },
  "a user's own Keyv throws": ownKeyv('throws'),
  "a user's own Keyv refuses": ownKeyv('refuses'),
  "a user's own Keyv pretends": ownKeyv('pretends'),
  "a user's own Keyv loses writes": ownKeyv('loses writes'),
  ...(hasRedis && {
    'Redis is stopped': async () => {
      const server = await redis();
      return { store: opened(server.url), strike: () => server.stop().then(() => server.start) };
    },
  }),
};

test.each(Object.keys(outages))(
  'when %s mid-turn, players are told once, and the turn finishes by itself',
  async (name) => {
    const { store, strike } = await outages[name]();
    const bot = await botOn(store, { earlyReply: false });
    const chat = await bot.start();
    await say(chat, 'sit');
    const reply = bot.model.hold('reply');
    // Long, so that the reply needs room that a full disk does not have.
    const sent = say(chat, `roll ${'la'.repeat(7000)}`);
    await reply.reached;
    const mend = await strike();
    reply.release();
    await expect(sent).rejects.toMatchObject({ code: 'store_failed' });
    await expect(bot.start()).rejects.toThrow();
    await mend();

    const finished = async () => {
      await bot.pass(5);
      return bot.events.some(({ entry }) => entry?.text.startsWith('It came to'));
    };
    await expect.poll(finished, { timeout: 20_000 }).toBe(true);
    expect(await chat.snapshot()).toMatchObject({
      flags: ['sitting'],
      variables: { heard: 2, rolls: [expect.any(Number)] },
    });
    expect(bot.events.filter(({ type }) => type === 'notice')).toMatchObject([{ code: 'store_failed' }]);
    expect(onScreen(bot.events)).toEqual(await storedIds(chat));
    expect(bot.engine.stats().storeFailures).toBeGreaterThan(0);
  },
);

test('a failing store is never read as "no chat"', async () => {
  const faulty = faultyKeyv();
  const bot = await botOn(faulty.keyv);
  await say(await bot.start(), 'sit');
  await bot.restart();
  faulty.fail('pretends');
  await expect(bot.engine.open('table')).rejects.toMatchObject({ code: 'store_failed' });
  await expect(bot.start()).rejects.toMatchObject({ code: 'store_failed' });
  faulty.recover();
  expect((await (await bot.open()).snapshot()).flags).toEqual(['sitting']);
});

test('whichever write of a turn fails, and whichever of the recovery, it happens once or not at all', async () => {
  for (let writes = 0, done = false; !done; writes++) {
    for (const inRecovery of [0, 1, 2]) {
      let mails = 0;
      const bot = await startBot({ host: { mail: () => void mails++ } });
      const chat = await bot.start();
      bot.store.writesLeft = writes;
      done = await say(chat, 'wind sit mail roll').then(Boolean, () => false);
      bot.store.writesLeft = inRecovery;
      await bot.pass(5);
      bot.store.writesLeft = Infinity;
      await bot.pass(5);
      await chat.retry({ cutOnly: true });
      await bot.pass(60);

      const times = bot.events.filter(({ type }) => type === 'accepted').length;
      const { heard, bells, rolls } = await variables(chat);
      expect([heard, bells]).toEqual([times, times]);
      expect(mails).toBeLessThanOrEqual(times);
      expect(rolls).toHaveLength(times);
      expect(onScreen(bot.events)).toEqual(await storedIds(chat));
      await bot.engine.close();
    }
  }
});

test('a turn that the store keeps refusing is paid for twice, and then waits for Retry', async () => {
  const bot = await startBot({ earlyReply: false });
  const chat = await bot.start();
  bot.engine.subscribe(({ type }) => {
    if (type === 'speaking') bot.store.writesLeft = 0;
    if (type === 'idle') bot.store.writesLeft = Infinity;
  });
  await expect(say(chat, 'hello')).rejects.toMatchObject({ code: 'store_failed' });
  await bot.pass(600);
  expect(bot.model.asked('reply')).toHaveLength(2);
  expect(await chat.snapshot()).toMatchObject({ cut: true });
});

test('a second engine on the same file is refused, and the first plays on alone', async () => {
  const url = `sqlite:${scratchFile()}`;
  const chat = await (await botOn(opened(url))).start();
  const second = createEngine({ scenarios: [inn], model: actor().model, store: opened(url), logger: quiet });
  await expect(second).rejects.toMatchObject({
    code: 'store_in_use',
    message: expect.stringContaining('Stop it first'),
  });
  await say(chat, 'hello');
  expect(await texts(chat)).toEqual(['Come in.', 'hello', 'You said, hello.']);
});

test.runIf(hasRedis)('an engine whose shard is taken over closes, says so, and answers no more', async () => {
  const server = await redis();
  const onLost = vi.fn();
  const chat = await (await botOn(opened(server.url), { onLost })).start();
  // The rival's lease is put in its place, as happens when a process is frozen for longer than its lease.
  const rival = opened(server.url);
  const client = await rival.store.getClient();
  const [lease] = await client.keys('*shards/0');
  await client.set(lease, 'another process', { PX: 60_000 });
  await expect.poll(() => onLost, { timeout: 20_000 }).toHaveBeenCalledOnce();
  await expect(say(chat, 'hello')).rejects.toThrow('lost its lease');
});

test.runIf(hasRedis)('shards on one Redis share the total cap', async () => {
  const { url } = await redis();
  const shard = (id) =>
    startBot({ store: opened(url), shard: { id, count: 2 }, budget: { total: 4 }, earlyReply: false }, { dollars: 1 });
  const [first, second] = [await shard(0), await shard(1)];
  await say(await first.start('one', 'one'), 'hello');
  expect(await say(await second.start('two', 'two'), 'hello')).toMatchObject({ code: 'spending_cap' });
  await Promise.all([first.engine.close(), second.engine.close()]);
});
