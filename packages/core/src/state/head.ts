import type { Tally } from '../model/usage.ts';
import type { Style } from '../scenario/definition.ts';
import type { Origin } from '../scenario/script.ts';
import type { Entry } from './entry.ts';
import type { Approval, Input, Persona, Request } from './input.ts';
import type { State } from './state.ts';

export const FORMAT_VERSION = 1;

export type ChatStatus = 'playing' | 'paused' | 'ended';

export type TurnRecord = {
  /** Turn 0 is the opening. */
  number: number;
  /** The chat's `seq` before this turn. */
  after: number;
  entries: Entry[];
  /** The last external part that ran, and whether the reply had begun. Undo and Retry stop here. */
  external?: { name: string; inReply: boolean };
  /** The reply has begun, so there is a checkpoint to retry it from. */
  replied?: boolean;
  /** Ids of erased messages that the index may still hold, if their erasure was cut short. */
  erased?: string[];
};

/** A state to go back to, with the ids of the turn's entries and of the waiting calls that came before it. */
export type Checkpoint = { state: State; kept: string[] };

/** `request` is a call by hand, which goes back to the inbox once it is answered. */
export type WaitingCall = { approval: Approval; request?: Request & { id: string } };

/** The record whose write is a chat's commit. All but `state` and `turn` survives undo. */
export type Head = {
  v: typeof FORMAT_VERSION;
  scenario: string;
  style: Style;
  origin: Origin;
  status: ChatStatus;
  /** In milliseconds. Resuming moves `startedAt` on by the time that the chat stood still. */
  clock: { startedAt: number; stoppedAt?: number };
  seq: number;
  state: State;
  /** The newest turn. It gets a record of its own when the next one begins. */
  turn: TurnRecord;
  /** The oldest turn that can be undone. */
  undoFrom: number;
  inbox: Input[];
  approvals: WaitingCall[];
  /** The latest inputs, so that repeats are dropped and the rate cap survives a restart. */
  recent: { id: string; player: string; at: number }[];
  personas: (Persona & { player: string })[];
  /** The chat second from which a timer counts afresh, after it was tried or undone. */
  postponed: Record<string, number>;
  /** When the latest replies began, in milliseconds. */
  replyTimes: number[];
  usage: Tally;
  /** Its records are being removed. Whoever finds it so finishes the job. */
  deleting?: true;
};

export function chatSeconds({ clock }: Head, now: number): number {
  return Math.round((clock.stoppedAt ?? now) - clock.startedAt) / 1000;
}

export function statusOf({ status, state }: Head): ChatStatus {
  return state.ended ? 'ended' : status;
}

export function approvalsOf({ approvals }: Head): Approval[] {
  return approvals.map(({ approval }) => approval);
}

export function isCut({ state }: Head): boolean {
  return state.agenda.length > 0;
}

/** A cut turn that waits for Retry. */
export function isReportedCut(head: Head): boolean {
  return isCut(head) && head.turn.entries.at(-1)?.kind === 'failure';
}

/** A cut turn that players have not been told of, and that could go on now. */
export function isSilentlyCut(head: Head): boolean {
  return isCut(head) && head.status === 'playing' && !isReportedCut(head);
}
