import { StageflagError } from '../errors.ts';
import { turnOf } from '../state/entry.ts';
import { type Checkpoint, FORMAT_VERSION, type Head, type TurnRecord } from '../state/head.ts';
import type { TraceStep } from '../state/trace.ts';
import type { Records } from './records.ts';

/** Turns that are read at once when walking a long transcript. */
const PAGE = 250;

/** `undo` is taken before a turn, `retry` before its reply. */
export type CheckpointKind = 'undo' | 'retry';

export function range(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
}

export function messageIds({ entries }: Pick<TurnRecord, 'entries'>): string[] {
  return entries.flatMap((entry) => (entry.kind === 'player' && entry.messageId) || []);
}

/** One chat's records. Other records are written first and the head last, since writing the head is the commit. */
export class ChatLog {
  readonly #records: Records;
  readonly #prefix: string;

  constructor(records: Records, id: string) {
    this.#records = records;
    this.#prefix = `chat/${JSON.stringify(id)}`;
  }

  #key(...path: (string | number)[]): string {
    return [this.#prefix, ...path].join('/');
  }

  async head(): Promise<Head | undefined> {
    const head = await this.#records.read<Head>(this.#key('head'));
    if (head === undefined || head.v === FORMAT_VERSION) return head;
    const reads = `this stageflag reads format ${FORMAT_VERSION}. Upgrade stageflag; the chat has not been touched.`;
    throw new StageflagError('unknown_format', `The chat is stored in format ${head.v}, and ${reads}`);
  }

  commit(head: Head): Promise<void> {
    return this.#records.write(this.#key('head'), head);
  }

  async turns(numbers: number[]): Promise<TurnRecord[]> {
    const found = await this.#records.readMany<TurnRecord>(numbers.map((number) => this.#key('turn', number)));
    return found.filter((record) => record !== undefined);
  }

  /** The turns before `end`, a page at a time, newest page first. Pages start small, as most readers stop early. */
  async *pages(end: number): AsyncIterable<TurnRecord[]> {
    for (let to = end, size = 4; to > 0; to -= size, size = Math.min(size * 4, PAGE)) {
      yield await this.turns(range(Math.max(0, to - size), to));
    }
  }

  async saveTurn(record: TurnRecord): Promise<void> {
    await Promise.all([
      this.#records.write(this.#key('turn', record.number), record),
      ...messageIds(record).map((id) => this.#records.write(this.#key('message', id), record.number)),
    ]);
  }

  /** The turn that an entry or a host's message was saved in. */
  async locate(id: string): Promise<number | undefined> {
    return (await this.#records.read<number>(this.#key('message', id))) ?? turnOf(id);
  }

  checkpoint(kind: CheckpointKind, turn: number): Promise<Checkpoint | undefined> {
    return this.#records.read(this.#key(kind, turn));
  }

  saveCheckpoint(kind: CheckpointKind, turn: number, checkpoint: Checkpoint): Promise<void> {
    return this.#records.write(this.#key(kind, turn), checkpoint);
  }

  async trace(turn: number): Promise<TraceStep[]> {
    const stored = await this.#records.read<{ turn: number; steps: TraceStep[] }>(this.#key('trace'));
    return stored?.turn === turn ? stored.steps : [];
  }

  saveTrace(turn: number, steps: TraceStep[]): Promise<void> {
    return this.#records.write(this.#key('trace'), { turn, steps });
  }

  memo<Memo>(): Promise<Memo | undefined> {
    return this.#records.read(this.#key('memo'));
  }

  saveMemo(memo: unknown): Promise<void> {
    return this.#records.write(this.#key('memo'), memo);
  }

  async remove(what: {
    turns?: number[];
    checkpoints?: number[];
    messages?: string[];
    trace?: boolean;
  }): Promise<void> {
    const keys = [
      ...(what.turns ?? []).map((number) => this.#key('turn', number)),
      ...(what.checkpoints ?? []).flatMap((number) => [this.#key('undo', number), this.#key('retry', number)]),
      ...(what.messages ?? []).map((id) => this.#key('message', id)),
      ...(what.trace ? [this.#key('trace')] : []),
    ];
    if (keys.length > 0) await this.#records.remove(keys);
  }

  /** The head is ended first and removed last, so that a crash leaves a chat that can be deleted again. */
  async destroy(): Promise<void> {
    const head = await this.head();
    if (head) {
      await this.commit({ ...head, status: 'ended' });
      for await (const page of this.pages(head.turn.number + 2)) {
        await this.remove({ messages: page.flatMap(messageIds), turns: page.map(({ number }) => number) });
      }
      const checkpoints = [0, ...range(head.undoFrom, head.turn.number + 2)];
      await this.remove({ checkpoints, messages: messageIds(head.turn), trace: true });
    }
    await this.#records.remove([this.#key('memo')]);
    await this.#records.remove([this.#key('head')]);
  }
}
