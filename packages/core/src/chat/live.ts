import type { Table, View } from '../firing/table.ts';
import type { Hindsight } from '../model/early.ts';
import type { Tally } from '../model/usage.ts';
import type { ChatEvent } from '../state/events.ts';
import { chatSeconds, type Head, type TurnRecord } from '../state/head.ts';
import { advance } from '../state/state.ts';
import type { ChatLog } from '../store/chat-log.ts';
import type { ChatAddress } from '../store/directory.ts';
import type { Serial } from '../store/serial.ts';
import type { Queue } from './queue.ts';
import type { Services } from './services.ts';

/** The calls that wait for Allow or Deny: how to cancel each one's time-out, and the one that holds a reply. */
type Waits = {
  deadlines: Map<string, () => void>;
  held?: { id: string; verdict: Promise<boolean>; decide(allowed: boolean): void };
};

/** The summary being written, which is aborted if its messages change, and the turn that the next must wait for. */
type Folding = { running?: { abort: AbortController; done: Promise<void> }; failures: number; notBefore: number };

/** What players have been told or shown that is not stored. */
type Told = {
  /** The buttons as they were last announced. */
  controls?: string;
  inboxFull?: boolean;
  /** That the store fails. No turn has gone through since, though the cut one may have been `resumed`. */
  trouble?: 'told' | 'resumed';
  /** The ids of the running turn's streamed text and calls. */
  provisional: Set<string>;
};

/** A chat while it is in memory. All that must last is in `head` and the log. */
export type Live = {
  readonly id: string;
  readonly services: Services;
  readonly log: ChatLog;
  readonly table: Table;
  emit(event: ChatEvent): void;

  /** As it was last stored. */
  head: Head;
  /** Ahead of the head's, until the next commit. */
  usage: Tally;
  /** The earlier turns that prompts hold. Read when first needed. */
  window?: TurnRecord[];
  /** Set once memory can no longer be trusted to match the store. The chat is then read afresh. */
  broken?: Error;

  readonly arrivals: Serial;
  readonly queue: Queue;
  readonly commits: Serial;

  readonly waits: Waits;
  readonly folding: Folding;
  readonly told: Told;
  readonly hindsight: Hindsight;
};

export function addressOf({ id, head }: Pick<Live, 'id' | 'head'>): ChatAddress {
  return { id, serverId: head.origin.serverId };
}

/** The engine no longer has the chat's scenario, so it can be read, erased and ended, but not played. */
export function isOrphan({ services, head }: Live): boolean {
  return !services.scenarios.has(head.scenario);
}

/** The chat as it stands at this instant, with no one acting. */
export function present({ table, services, head: stored }: Live, head = stored): View {
  return { table, state: advance(head.state, { seconds: chatSeconds(head, services.clock.now()) }), cue: {} };
}

export function isIdle({ queue, folding, waits, broken }: Live): boolean {
  return !queue.working && !folding.running && !broken && waits.deadlines.size === 0;
}

export async function settled({ queue, folding }: Live): Promise<void> {
  while (queue.working || folding.running) await Promise.all([queue.working, folding.running?.done]);
}

/** Resolves once the inputs and changes that are on their way to the store have got there, or failed to. */
export function flushed({ arrivals, commits }: Live): Promise<void> {
  return arrivals(() => commits(async () => {}));
}

/** Cancels what runs beside the queue: a summary, and the time-outs of approvals. */
export function dropBackground({ folding, waits }: Live): void {
  folding.running?.abort.abort();
  for (const cancel of waits.deadlines.values()) cancel();
  waits.deadlines.clear();
}

/** Stops everything that the chat is doing in memory, and fails all who wait on it. */
export function retire(live: Live, reason: Error): void {
  live.broken ??= reason;
  live.queue.close(reason);
  dropBackground(live);
}
