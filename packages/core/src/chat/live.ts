import type { Clock } from '../clock.ts';
import type { Table, View } from '../firing/table.ts';
import type { Limits } from '../limits.ts';
import type { Logger } from '../logger.ts';
import type { Hindsight } from '../model/early.ts';
import type { FairQueue } from '../model/fair-queue.ts';
import type { Model } from '../model/model.ts';
import type { Tally } from '../model/usage.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { ChatEvent } from '../state/events.ts';
import { chatSeconds, type Head, type TurnRecord } from '../state/head.ts';
import type { Outcome } from '../state/outcome.ts';
import { advance } from '../state/state.ts';
import type { ChatLog } from '../store/chat-log.ts';
import type { ChatAddress, Directory } from '../store/directory.ts';
import type { Ledger } from '../store/ledger.ts';
import type { Records } from '../store/records.ts';
import type { Serial } from '../store/serial.ts';
import type { Alarms } from './alarms.ts';
import type { RateCap } from './rate-cap.ts';

/** What all of an engine's chats share. */
export type Services = {
  scenarios: Map<string, Scenario>;
  model: Model;
  earlyReply: boolean;
  host: unknown;
  limits: Limits;
  logger: Logger;
  clock: Clock;
  records: Records;
  directory: Directory;
  ledger: Ledger;
  modelCalls: FairQueue;
  rateCap: RateCap;
  alarms: Alarms;
  counts: { turns: number; storeFailures: number; usage: Tally };
  /** No new turn starts. */
  stopping: boolean;
};

/** Work that needs the chat to itself. `waiters` are the callers who are told its outcome. */
export type Job = { run(): Promise<Outcome>; waiters: string[] };

export type Waiter = { resolve(outcome: Outcome): void; reject(error: unknown): void };

/** A chat while it is in memory. All that must last is in `head` and the log. */
export type Live = {
  id: string;
  services: Services;
  log: ChatLog;
  table: Table;
  emit(event: ChatEvent): void;
  /** As it was last stored. */
  head: Head;
  /** Ahead of the head's, until the next commit. */
  usage: Tally;
  /** The earlier turns that prompts hold. Read when first needed. */
  window?: TurnRecord[];
  commits: Serial;
  arrivals: Serial;
  /** Set once memory can no longer be trusted to match the store. The chat is then read afresh. */
  broken?: Error;
  /** Players have been told that the store fails, and no turn has gone through since. */
  troubled?: boolean;
  /** Players have been told that the inbox is full, and it has not been empty since. */
  toldFull?: boolean;

  /** The queue's own, for the work that it starts and that comes back later. */
  wake(): Promise<void>;
  enqueue(run: Job['run']): Promise<Outcome>;
  jobs: Job[];
  waiters: Map<string, Waiter>;
  working?: Promise<void>;
  /** Stops the turn that is running. */
  interrupt?: AbortController;
  /** The waiters of a turn that was interrupted, and goes on as soon as it may. */
  suspended?: string[];

  /** The time-outs of waiting approvals. */
  deadlines: Map<string, () => void>;
  /** The approval that a reply waits for. */
  held?: { id: string; verdict: Promise<boolean>; decide(allowed: boolean): void };
  /** Aborted when the messages that it covers change. */
  summarising?: { abort: AbortController; done: Promise<void> };
  hindsight: Hindsight;
  /** The buttons as they were last announced. */
  controls?: string;
};

export function addressOf({ id, head }: Pick<Live, 'id' | 'head'>): ChatAddress {
  return { id, serverId: head.origin.serverId };
}

/** The chat as it stands at this instant, with no one acting. */
export function present({ table, services, head: stored }: Live, head = stored): View {
  return { table, state: advance(head.state, { seconds: chatSeconds(head, services.clock.now()) }), cue: {} };
}

export function isIdle(live: Live): boolean {
  return !live.working && !live.summarising && !live.broken && live.deadlines.size === 0;
}

export function settle(live: Live, waiters: Iterable<string>, outcome: Outcome): void {
  for (const id of [...waiters]) {
    live.waiters.get(id)?.resolve(outcome);
    live.waiters.delete(id);
  }
}
