import type { Argument } from '../scenario/arguments.ts';
import type { ButtonLook } from '../scenario/definition.ts';
import type { Call, Entry } from './entry.ts';
import type { Approval } from './input.ts';
import type { TraceStep } from './trace.ts';

/** A button as it is drawn for everyone. */
export type Button = Pick<ButtonLook, 'emoji' | 'style'> & {
  name: string;
  label: string;
  enabled: boolean;
  arguments: Argument[];
};

/**
 * What happens in a chat, in order. `text` and `calling` are provisional: an `entry` with the same id follows once
 * it is stored, or else a `retract`.
 */
export type ChatEvent =
  /** A new chat's first event, also when it replaces an ended one. */
  | { type: 'started' }
  /** An input is safely stored. */
  | { type: 'accepted'; id: string }
  /** A character has started on a reply. */
  | { type: 'speaking'; role: string }
  | { type: 'text'; id: string; role: string; speaker: string; delta: string }
  /** A tool's code has started. */
  | { type: 'calling'; id: string; call: Call }
  | { type: 'entry'; entry: Entry }
  /** Take these back: undo, Retry, `cancelReply`, erasure or a failed reply. */
  | { type: 'retract'; ids: string[] }
  /** Sent when a call starts to wait, and again with its `answer`. */
  | { type: 'approval'; approval: Approval }
  /** The buttons on offer have changed. */
  | { type: 'controls'; buttons: Button[] }
  /** Something that players should be told, though it is not in the transcript: a failing store, a spending cap. */
  | { type: 'notice'; code: 'store_failed' | 'spending_cap'; text: string }
  | { type: 'trace'; turn: number; step: TraceStep }
  /** A turn, an undo or the like is over. */
  | { type: 'idle' };
