import { Keyv } from 'keyv';
import { type Chat, type ChatEvent, createEngine, type EngineOptions, type Entry } from 'stageflag';
import { fakeClock } from '../../packages/sdk/src/testing/fake-clock.ts';
import { actor } from './actor.ts';
import inn from './inn.ts';

export const ana = { id: 'ana', name: 'Ana' };
export const bo = { id: 'bo', name: 'Bo' };
export const quiet = { info() {}, warn() {}, error() {} };

/** A store in a Map, which takes `writesLeft` more writes and then fails, as if the process had died there. */
export function mapStore(data = new Map<string, string>()) {
  const control = { writesLeft: Infinity, reads: 0 };
  const write = (change: () => unknown) => {
    if (control.writesLeft-- <= 0) throw new Error('the store is down');
    change();
    return true;
  };
  const store = {
    throwOnErrors: true,
    get: async (key: string) => data.get(key),
    async getMany(keys: string[]) {
      control.reads += keys.length;
      return keys.map((key) => data.get(key));
    },
    set: async (key: string, value: string) => write(() => data.set(key, value)),
    delete: async (key: string) => write(() => data.delete(key)),
    clear: async () => data.clear(),
  };
  return Object.assign(control, { data, keyv: new Keyv({ store, throwOnErrors: true }) });
}

/** An engine that runs the inn, with a clock that the test moves and a store that it can read. */
export async function startBot(options: Partial<EngineOptions> = {}, { store = mapStore(), ...acting }: Parts = {}) {
  const clock = fakeClock();
  const model = actor(acting);
  const events: ChatEvent[] = [];
  const logs: string[] = [];
  const log = (details: object, message: string) => void logs.push(`${message} ${JSON.stringify(details)}`);

  async function boot(changes: Partial<EngineOptions> = {}) {
    const logger = { info: log, warn: log, error: log };
    const defaults = { scenarios: [inn], model: model.model, store: store.keyv, budget: false as const, clock, logger };
    const engine = await createEngine({ ...defaults, ...options, ...changes });
    if (acting.keep !== false) engine.subscribe((event) => void events.push(event));
    return engine;
  }

  const bot = {
    engine: await boot(),
    store,
    clock,
    model,
    events,
    logs,
    start: (id = 'table', serverId = 'server') => bot.engine.start(id, 'inn', { seed: 1, origin: { serverId } }),
    async open(id = 'table'): Promise<Chat> {
      const chat = await bot.engine.open(id);
      if (!chat) throw new Error(`There is no chat ${id}.`);
      await chat.settled();
      return chat;
    },
    async restart(changes?: Partial<EngineOptions>) {
      await bot.engine.close({ graceSeconds: 0 });
      store.writesLeft = Infinity;
      bot.engine = await boot(changes);
    },
    pass: (seconds: number) => clock.advance(seconds * 1000, (started) => started),
    /** Every stored value, as one text. */
    stored: () => [...store.data.values()].join('\n'),
    /** Resolves with the next event of this type. */
    next<Type extends ChatEvent['type']>(type: Type) {
      return new Promise<ChatEvent & { type: Type }>((resolve) => {
        const stop = bot.engine.subscribe((event) => {
          if (event.type !== type) return;
          stop();
          resolve(event as ChatEvent & { type: Type });
        });
      });
    },
  };
  return bot;
}

type Parts = Parameters<typeof actor>[0] & { store?: ReturnType<typeof mapStore> };

export function say(chat: Chat, text: string, player = ana, id?: string) {
  return chat.send({ player, text, id });
}

export async function texts(chat: Chat, kind?: Entry['kind']): Promise<string[]> {
  return (await chat.transcript()).filter((entry) => !kind || entry.kind === kind).map(({ text }) => text);
}

export async function variables(chat: Chat) {
  return (await chat.snapshot()).variables;
}

/** What a listener who followed the events would be showing, by id. */
export function onScreen(events: ChatEvent[]): string[] {
  const shown = new Set<string>();
  for (const event of events) {
    if (event.type === 'text' || event.type === 'calling') shown.add(event.id);
    if (event.type === 'entry') shown.add(event.entry.id);
    if (event.type === 'retract') for (const id of event.ids) shown.delete(id);
  }
  return [...shown].sort();
}

export async function storedIds(chat: Chat): Promise<string[]> {
  return (await chat.transcript()).map(({ id }) => id).sort();
}

/** Small enough that a dozen turns bring a summary. */
export const SHORT_MEMORY = { limits: { historyTokens: 300 } };

export async function chatter(chat: Chat, turns: number, player = bo): Promise<void> {
  for (let turn = 0; turn < turns; turn++) {
    await say(chat, `Small talk about the rain, part ${turn}`, player);
    await chat.settled();
  }
}
