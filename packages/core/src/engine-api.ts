import type Keyv from 'keyv';
import type { Chat } from './chat/chat.ts';
import type { Clock } from './clock.ts';
import type { StageflagError } from './errors.ts';
import type { Budget, Limits } from './limits.ts';
import type { Logger } from './logger.ts';
import type { Model, Usage } from './model/model.ts';
import type { Json } from './rules/json.ts';
import type { Style } from './scenario/definition.ts';
import type { Scenario } from './scenario/scenario.ts';
import type { Origin } from './scenario/script.ts';
import type { ChatEvent } from './state/events.ts';
import type { ChatStatus } from './state/head.ts';
import type { Member } from './state/input.ts';
import type { Shard } from './store/records.ts';

export type EngineOptions = {
  scenarios: readonly Scenario[];
  /** Who plays the characters: `claude()`. */
  model: Model;
  /** Any Keyv, such as `openStore` gives. Default: SQLite in `.stageflag/`. */
  store?: Keyv;
  /** The bot's own services, which scripts reach as `chat.host`. */
  host?: unknown;
  /** Changes the spending caps; `false` lifts them. Default: $5 a server and $25 in all a day. */
  budget?: Partial<Budget> | false;
  limits?: Partial<Limits>;
  /** Whether a reply's request starts while the passes before it still run. It is quicker, and the same. Default true. */
  earlyReply?: boolean;
  logger?: Logger;
  clock?: Clock;
  /** Which process this is, when several share a Redis store. Default: what discord.js's `ShardingManager` says. */
  shard?: Shard;
  /** Called if another process takes this shard over. The engine has closed by then, so the usual answer is to exit. */
  onLost?(error: StageflagError): void;
};

export type StartOptions = {
  /** In place of the scenario's. */
  style?: Style;
  origin?: Origin;
  /** Who `{{ user }}` is in the greetings. They join only with their first input. */
  player?: Member;
  /** Fixes the dice. Default: a random one. */
  seed?: string | number;
  /** Faces that the first dice show. */
  rolls?: readonly number[];
  /** Applied after the world's `initialFlags`. Per-player ones hold for each player who joins. */
  flags?: readonly string[];
  /** In place of the defaults. Per-player ones hold for each player who joins. */
  variables?: Record<string, Json>;
};

/** What one read tells of a chat, without loading it. */
export type ChatGlance = {
  status: ChatStatus;
  /** Rises whenever an entry is stored or taken back. Every entry's `seq` is at most this. */
  seq: number;
  /** It has waiting inputs, waiting approvals or a turn that was cut and not yet reported. Opening it deals with them. */
  unfinished: boolean;
};

export type EngineStats = {
  chatsInMemory: number;
  turnsRunning: number;
  inputsWaiting: number;
  modelCallsRunning: number;
  modelCallsWaiting: number;
  timersPending: number;
  /** Since this engine started, as are the rest. */
  turns: number;
  storeFailures: number;
  usage: Usage & { requests: number };
};

/** Runs scenarios: any number of chats, on one model and one store. */
export interface Engine {
  readonly scenarios: readonly Scenario[];
  readonly logger: Logger;
  /** Starts a chat and plays its opening. It replaces an ended chat of that id, and throws `chat_exists` for any other. */
  start(id: string, scenario: string, options?: StartOptions): Promise<Chat>;
  /**
   * The chat of that id, if there is one. A failing store throws `store_failed`; it never reads as "none".
   * A chat whose scenario the engine lacks opens paused: it can be read, erased and ended.
   */
  open(id: string): Promise<Chat | undefined>;
  /** Erases a chat with all its records and its memo. */
  delete(id: string): Promise<void>;
  /** The ids of a server's chats, or of those with no server. This process looks after their timers from then on. */
  chats(serverId?: string): Promise<string[]>;
  /** The servers in which this process has chats to look after. */
  servers(): Promise<string[]>;
  glance(id: string): Promise<ChatGlance | undefined>;
  /** One JSON record for each chat that an adapter may keep for itself, such as what it has shown. */
  memos: { read<Memo>(id: string): Promise<Memo | undefined>; write(id: string, memo: unknown): Promise<void> };
  /** Hears every chat, also as it starts or a timer wakes it. Returns the way to stop. */
  subscribe(listener: (event: ChatEvent, chat: Chat) => void): () => void;
  stats(): EngineStats;
  /** Starts no more turns, and gives running ones `graceSeconds` (default 10) before it cuts them. Waiting inputs stay stored. */
  stop(options?: { graceSeconds?: number }): Promise<void>;
  /** Stops, and then releases the store. */
  close(options?: { graceSeconds?: number }): Promise<void>;
}
