import { alarms } from './chat/alarms.ts';
import { listeners } from './chat/listeners.ts';
import { dropBackground, flushed, type Live, settled } from './chat/live.ts';
import { rateCap } from './chat/rate-cap.ts';
import { Registry } from './chat/registry.ts';
import type { Services } from './chat/services.ts';
import { LONGEST_MS, realClock } from './clock.ts';
import type { Engine, EngineOptions } from './engine-api.ts';
import { messageOf, StageflagError } from './errors.ts';
import { consoleLogger } from './logger.ts';
import { fairQueue } from './model/fair-queue.ts';
import { NO_USAGE } from './model/usage.ts';
import { budgetFrom, checkOptions, limitsFrom, shardFromEnvironment } from './settings.ts';
import { isSilentlyCut, statusOf } from './state/head.ts';
import { ChatLog } from './store/chat-log.ts';
import { Directory } from './store/directory.ts';
import { openRecords } from './store/keyv/keyv-records.ts';
import { openStore } from './store/keyv/open.ts';
import { Ledger } from './store/ledger.ts';

export const DEFAULT_STORE = 'sqlite:.stageflag/chats.sqlite';

/** Lets running turns finish within the grace period. One that waits for an approval would only use it up. */
async function windDown(lives: Live[], graceSeconds: number): Promise<void> {
  const cut = (live: Live): void => live.queue.interrupt();
  const timer = setTimeout(() => lives.forEach(cut), Math.min(graceSeconds * 1000, LONGEST_MS));
  for (const live of lives) {
    dropBackground(live);
    if (live.waits.held) cut(live);
  }
  await Promise.all(lives.map(settled));
  clearTimeout(timer);
}

/**
 * Starts an engine, which runs scenarios in any number of chats. With no `store`, chats are kept in SQLite under
 * `.stageflag/`. One engine owns its store, so close it before you make another on the same one.
 * @example const engine = await createEngine({ scenarios: [tavern], model: claude() });
 */
export async function createEngine(options: EngineOptions): Promise<Engine> {
  const scenarios = checkOptions(options);
  const {
    model,
    host,
    logger = consoleLogger,
    clock = realClock,
    shard = shardFromEnvironment(),
    earlyReply = true,
  } = options;
  const limits = limitsFrom(options);
  const budget = budgetFrom(options);
  const store = options.store ?? openStore(DEFAULT_STORE);
  const release = async (): Promise<void> => (options.store ? undefined : store.disconnect());
  const onLost = (error: StageflagError): void => {
    // Its chats belong to another process now, which must be the only one to answer in them.
    registry.close(error);
    engine.close().catch(() => {});
    options.onLost?.(error);
  };
  const records = await openRecords(store, { shard, logger, onLost }).catch(async (error) => {
    await release();
    throw error;
  });

  const services: Services = {
    scenarios,
    model,
    earlyReply,
    host,
    limits,
    logger,
    clock,
    records,
    directory: new Directory(records, shard, (id, due) => services.alarms.has(id) || services.alarms.set(id, due)),
    ledger: new Ledger(records, shard, clock, budget),
    modelCalls: fairQueue(limits.modelCalls),
    rateCap: rateCap(clock, budget?.inputsPerMinute ?? Infinity),
    alarms: alarms(clock, limits.wakesPerSecond, (id) => registry.wake(id)),
    counts: { turns: 0, turnsRunning: 0, storeFailures: 0, usage: NO_USAGE },
    stopping: false,
  };
  const subscribers = listeners(logger);
  const registry = new Registry(services, subscribers);
  let closing: Promise<void> | undefined;

  const engine: Engine = {
    scenarios: [...scenarios.values()],
    logger,
    start: (id, scenario, startOptions = {}) => registry.start(id, scenario, startOptions),
    open: (id) => registry.open(id),
    delete: (id) => registry.delete(id),
    chats: (serverId) => services.directory.list(serverId),
    servers: async () => services.directory.servers(),
    async glance(id) {
      const head = await new ChatLog(records, id).head();
      if (!head || head.deleting) return undefined;
      return {
        status: statusOf(head),
        seq: head.seq,
        unfinished: head.inbox.length + head.approvals.length > 0 || isSilentlyCut(head),
      };
    },
    memos: { read: (id) => new ChatLog(records, id).memo(), write: (id, memo) => registry.writeMemo(id, memo) },
    subscribe: (listener) => subscribers.add(undefined, listener),
    stats() {
      const lives = registry.lives();
      const { running, waiting } = services.modelCalls.counts();
      return {
        ...services.counts,
        chatsInMemory: lives.length,
        inputsWaiting: lives.reduce((sum, live) => sum + live.head.inbox.length, 0),
        modelCallsRunning: running,
        modelCallsWaiting: waiting,
        timersPending: services.alarms.size(),
      };
    },
    async stop({ graceSeconds = 10 } = {}) {
      services.stopping = true;
      services.alarms.stop();
      await windDown(registry.lives(), graceSeconds);
    },
    close(closeOptions) {
      closing ??= (async () => {
        await engine.stop(closeOptions);
        await Promise.all(registry.lives().map(flushed));
        registry.close(new StageflagError('engine_closed', 'This engine has been closed.'));
        await services.ledger
          .save()
          .catch((error) => logger.error({}, `Today's spending could not be stored: ${messageOf(error)}`));
        await records.close().finally(release);
      })();
      return closing;
    },
  };

  await services.ledger
    .open()
    .then(() => services.directory.open())
    .catch(async (error) => {
      await engine.close();
      throw error;
    });
  return engine;
}
