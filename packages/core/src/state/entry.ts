import { randomUUID } from 'node:crypto';
import type { Json } from '../rules/json.ts';
import type { Display } from '../scenario/definition.ts';
import type { MessageKind } from '../scenario/part.ts';

/** A call of a tool, as it begins. Players in `arguments` are given by name. */
export type Call = {
  name: string;
  arguments: Record<string, Json>;
  display: Display;
  emoji?: string;
  /** The name of the character or player who called. */
  speaker: string;
  /** Set if a character called. */
  role?: string;
  /** The acting player. */
  player?: string;
};

/** `refused` is the scenario's own no, `denied` a person's. `unknown` is an external call that a crash cut short. */
export type CallStatus = 'ok' | 'failed' | 'refused' | 'denied' | 'unknown';

export type EntryBody = {
  text: string;
  speaker?: string;
  /** Reaches the host at once, ahead of any text that is still on its way. */
  immediate?: boolean;
} & (
  | { kind: 'player'; speaker: string; player: string; messageId?: string; replyTo?: string }
  /** A reply that calls tools is several of these, which share a `reply`. */
  | { kind: 'character'; speaker: string; role: string; reply?: string }
  | { kind: MessageKind; narrate: boolean; to?: string }
  /** `input` is the id of the command or press that caused it, if that player made one. */
  | { kind: 'whisper' | 'notify'; player: string; input?: string }
  /** `text` is the result, as the character reads it. */
  | ({ kind: 'call'; status: CallStatus } & Call)
  /** `text` is the trigger's name. */
  | { kind: 'appTrigger'; arguments: Json[] }
  /** `text` is the file's path or URL. */
  | { kind: 'sound' }
  /** A reply that did not come. Retry resumes it. */
  | { kind: 'failure' }
);

/** `witnesses` are the roles that were on stage. */
export type EntryDraft = EntryBody & { witnesses: readonly string[] };

/** One line of the transcript. Check `visibleTo` before showing it to anyone. */
export type Entry = EntryDraft & {
  id: string;
  /** Rises in the order that entries are stored, and is never used again after an undo. */
  seq: number;
};

export type EntryOf<Kind extends Entry['kind']> = Entry & { kind: Kind };

/** `narrator` is any model request that speaks for no one character: inference, stories and the shared summary. */
export type Audience = 'everyone' | 'narrator' | { role: string } | { player: string };

/** The one role that may know this entry, if it is kept from the others. */
export function confidantOf(entry: Entry): string | undefined {
  if (entry.kind === 'secret') return entry.to;
  return entry.kind === 'call' && entry.display === 'hidden' ? entry.role : undefined;
}

export function hasFailed(call: { status: CallStatus }): boolean {
  return call.status === 'failed' || call.status === 'unknown';
}

const UNSEEN_BY_MODELS = new Set<Entry['kind']>([
  'instructions',
  'whisper',
  'notify',
  'appTrigger',
  'sound',
  'failure',
]);

export function visibleTo(entry: Entry, audience: Audience): boolean {
  if (audience === 'everyone' || (typeof audience === 'object' && 'player' in audience)) {
    if (entry.kind === 'whisper') return audience !== 'everyone' && audience.player === entry.player;
    if (entry.kind === 'call') return entry.display !== 'hidden' || hasFailed(entry);
    return entry.kind !== 'secret' && entry.kind !== 'appTrigger';
  }
  if (UNSEEN_BY_MODELS.has(entry.kind)) return false;
  const confidant = confidantOf(entry);
  if (audience === 'narrator') return confidant === undefined;
  return confidant === undefined ? entry.witnesses.includes(audience.role) : confidant === audience.role;
}

/** What players may read of a visible call. Only one that went through shows its arguments and result. */
export function shownCall(entry: EntryOf<'call'>): { arguments: Record<string, Json>; result: string } {
  if (entry.status === 'ok') return { arguments: entry.arguments, result: entry.text };
  const results = {
    failed: 'It failed.',
    refused: 'It could not be done.',
    denied: 'It was not allowed.',
    unknown: 'Its outcome is unknown.',
  };
  return { arguments: {}, result: results[entry.status] };
}

/** An entry's id starts with its turn's number, which is how the store finds it. */
export function newId(turn: number): string {
  return `${turn}-${randomUUID().slice(-12)}`;
}

export function turnOf(id: string): number | undefined {
  return /^\d+-[\da-f]{12}$/.test(id) ? Number.parseInt(id, 10) : undefined;
}

export function isMessage(entry: EntryBody): entry is EntryBody & { kind: 'player' | 'character' } {
  return entry.kind === 'player' || entry.kind === 'character';
}
