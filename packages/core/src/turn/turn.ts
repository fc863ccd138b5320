import type { Message, Table, View } from '../firing/table.ts';
import type { EarlyModel } from '../model/early.ts';
import type { ReplyPrompt, Round, Tail } from '../model/model.ts';
import type { Sources } from '../model/prompt/prompts.ts';
import { type Entry, type EntryDraft, isMessage, newId, turnOf } from '../state/entry.ts';
import type { ChatEvent } from '../state/events.ts';
import type { TurnRecord } from '../state/head.ts';
import type { Approval, Input, Persona, Request } from '../state/input.ts';
import type { Outcome } from '../state/outcome.ts';
import type { State } from '../state/state.ts';
import type { Cue, FireTask, Task } from '../state/task.ts';
import type { TraceStep } from '../state/trace.ts';

/** What a turn asks of its chat. */
export interface TurnHost {
  /** The entries of earlier turns that prompts may hold. */
  earlier: readonly Entry[];
  /** Seconds between the latest replies, ending with the wait before this turn. */
  gaps: number[];
  seconds(): number;
  persona(player: string): Persona | undefined;
  /** Takes an input out of the inbox, unless it was erased meanwhile. */
  take(input: string): Input | undefined;
  /** Stores the turn as it stands, and then shows its new entries. */
  commit(): Promise<void>;
  /** Notes the point that Retry goes back to, which is stored with the next commit. */
  markReply(): void;
  /** Waits for Allow or Deny. If it was `asked` before a restart, that is a denial. */
  ask(approval: Approval, asked: boolean): Promise<boolean>;
  /** Leaves a call to wait for its answer outside the queue. */
  park(approval: Approval, request: Request & { id: string }): Promise<void>;
  /** Tells of a spending cap, unless that has been done. */
  tellCap(text: string): void;
  emit(event: ChatEvent): void;
  trace(step: TraceStep): void;
}

/** The frozen prompt of the reply that is running, and the round whose calls are being made. It is never stored. */
export type RunningReply = {
  prompt: ReplyPrompt;
  /** The latest full tail that the model has been sent. */
  tail: Tail;
  round: Pick<Round, 'text' | 'calls' | 'native'>;
  /** The entry that answers each call. */
  answers: string[];
  /** Entries after this `seq` are news to the model. */
  seen: number;
};

/** A turn's working copy. Nothing in it is kept until the host commits it. */
export type Turn = {
  table: Table;
  host: TurnHost;
  model: EarlyModel;
  /** Aborts when the turn must stop where it is, to be resumed later. */
  signal: AbortSignal;
  state: State;
  record: TurnRecord;
  seq: number;
  /** Something has happened since the last commit that must be stored before the turn goes on. */
  unsaved: boolean;
  /** What the caller is told. */
  outcome: Outcome;
  reply?: RunningReply;
};

/** Call it before a model, a person or an author's code is waited for. Steps that take no time share the next commit. */
export async function saveBeforeWaiting(turn: Turn): Promise<void> {
  if (turn.unsaved) await turn.host.commit();
}

export function freshId(turn: Turn): string {
  return newId(turn.record.number);
}

export function addEntry(turn: Turn, draft: EntryDraft, id = freshId(turn)): void {
  turn.record = { ...turn.record, entries: [...turn.record.entries, { ...draft, id, seq: ++turn.seq }] };
  turn.unsaved = true;
}

export function withdrawEntries(turn: Turn, isWithdrawn: (entry: Entry) => boolean): void {
  const entries = turn.record.entries.filter((entry) => !isWithdrawn(entry));
  if (entries.length === turn.record.entries.length) return;
  turn.record = { ...turn.record, entries };
  turn.seq++;
  turn.unsaved = true;
}

/** Changes what follows the task that is running. */
export function reviseAgenda(turn: Turn, revise: (rest: Task[]) => Task[]): void {
  const { agenda } = turn.state;
  turn.state = { ...turn.state, agenda: [...agenda.slice(0, 1), ...revise(agenda.slice(1))] };
}

/** Stores how far the running task has got, so that a restart does not take this step again. */
export async function reach(turn: Turn, task: FireTask, reached: FireTask['reached']): Promise<void> {
  turn.state = { ...turn.state, agenda: [{ ...task, reached }, ...turn.state.agenda.slice(1)] };
  await turn.host.commit();
}

/** A player's message by its id, or all the pieces of a reply. A task left over from a cut turn finds its own too. */
export function messageIn({ record, host }: Turn, id: string | undefined): Message | undefined {
  if (id === undefined) return undefined;
  const entries = turnOf(id) === record.number ? record.entries : [...host.earlier, ...record.entries];
  const pieces = entries.filter((entry) => entry.id === id || (entry.kind === 'character' && entry.reply === id));
  const [first] = pieces;
  if (!first || !isMessage(first)) return undefined;
  return {
    speaker: first.speaker,
    text: pieces.map(({ text }) => text).join('\n'),
    replyTo: first.kind === 'player' ? first.replyTo : undefined,
  };
}

export function viewOf(turn: Turn, cue: Cue): View {
  return { table: turn.table, state: turn.state, cue, message: messageIn(turn, cue.message) };
}

export function sourcesOf({ table, host, record, state }: Turn): Sources {
  const entries = [...host.earlier, ...record.entries];
  return {
    scenario: table.scenario,
    style: table.style,
    entries,
    memory: state.memory,
    historyTokens: table.limits.historyTokens,
  };
}

/** Records something that went wrong without stopping the turn. `message` must hold no player's text. */
export function noteProblem({ table, host }: Turn, code: string, message: string): void {
  table.logger.warn({ chat: table.id, code }, message);
  host.trace({ type: 'problem', code, message });
}
