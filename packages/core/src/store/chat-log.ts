import { StageflagError } from '../errors.ts';
import { range } from '../range.ts';
import { turnOf } from '../state/entry.ts';
import { type Checkpoint, FORMAT_VERSION, type Head, type TurnRecord } from '../state/head.ts';
import type { TraceStep } from '../state/trace.ts';
import type { Records } from './records.ts';

/** Turns that are read at once when walking a long transcript. */
const PAGE = 250;

/** `undo` is taken before a turn, `retry` before its reply. */
const CHECKPOINT_KINDS = ['undo', 'retry'] as const;
type CheckpointKind = (typeof CHECKPOINT_KINDS)[number];

/** The ids that do not tell which turn they are in: the host's, and those of work that an earlier turn left over. */
export function indexedIds({ number, entries, erased = [] }: TurnRecord): string[] {
  const ids = entries.flatMap((entry) => [
    ...(entry.kind === 'player' && entry.messageId ? [entry.messageId] : []),
    ...(turnOf(entry.id) === number ? [] : [entry.id]),
  ]);
  return [...ids, ...erased];
}

/** The turns that may have checkpoints. The opening cannot be undone, but its reply can be retried. */
function checkpointed({ undoFrom, turn }: Head): number[] {
  return [0, ...range(undoFrom, turn.number + 1)];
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

  #indexKeys(ids: string[]): string[] {
    return ids.map((id) => this.#key('message', id));
  }

  #checkpointKeys(turns: number[]): string[] {
    return turns.flatMap((turn) => CHECKPOINT_KINDS.map((kind) => this.#key(kind, turn)));
  }

  async head(): Promise<Head | undefined> {
    const head = await this.#records.read<Head>(this.#key('head'));
    if (head === undefined || head.v === FORMAT_VERSION) return head;
    const reads = `this stageflag reads format ${FORMAT_VERSION}. Upgrade stageflag; the chat has not been touched.`;
    throw new StageflagError('unknown_format', `The chat is stored in format ${head.v}, and ${reads}`);
  }

  /** `first` writes the records that this head relies on. */
  commit(head: Head, first: () => Promise<unknown> = async () => {}): Promise<void> {
    return this.#records.writeAfter(first, this.#key('head'), head);
  }

  async turns(numbers: number[]): Promise<TurnRecord[]> {
    if (numbers.length === 0) return [];
    const found = await this.#records.readMany<TurnRecord>(numbers.map((number) => this.#key('turn', number)));
    return found.filter((record) => record !== undefined);
  }

  /** The turns before `end`, a page at a time, newest page first. Pages start small, as most readers stop early. */
  async *pages(end: number, start = 0): AsyncIterable<TurnRecord[]> {
    for (let to = end, size = 4; to > start; to -= size, size = Math.min(size * 4, PAGE)) {
      yield await this.turns(range(Math.max(start, to - size), to));
    }
  }

  /** The ids that are `indexed` already are not written again. */
  async saveTurn(record: TurnRecord, indexed: string[] = []): Promise<void> {
    const fresh = indexedIds(record).filter((id) => !indexed.includes(id));
    await Promise.all([
      this.#records.write(this.#key('turn', record.number), record),
      ...this.#indexKeys(fresh).map((key) => this.#records.write(key, record.number)),
    ]);
  }

  /** The turn that an entry or a host's message was saved in. */
  async locate(id: string): Promise<number | undefined> {
    return (await this.#records.read<number>(this.#key('message', id))) ?? turnOf(id);
  }

  unindex(ids: string[]): Promise<void> {
    return this.#records.remove(this.#indexKeys(ids));
  }

  checkpoint(kind: CheckpointKind, turn: number): Promise<Checkpoint | undefined> {
    return this.#records.read(this.#key(kind, turn));
  }

  saveCheckpoint(kind: CheckpointKind, turn: number, checkpoint: Checkpoint): Promise<void> {
    return this.#records.write(this.#key(kind, turn), checkpoint);
  }

  async changeCheckpoints(head: Head, change: (state: Checkpoint['state']) => Checkpoint['state']): Promise<void> {
    const keys = this.#checkpointKeys(checkpointed(head));
    const checkpoints = await this.#records.readMany<Checkpoint>(keys);
    const writes = keys.map((key, index) => {
      const checkpoint = checkpoints[index];
      const state = checkpoint && change(checkpoint.state);
      return state === checkpoint?.state ? undefined : this.#records.write(key, { ...checkpoint, state });
    });
    await Promise.all(writes);
  }

  removeCheckpoints(turns: number[]): Promise<void> {
    return this.#records.remove(this.#checkpointKeys(turns));
  }

  async trace(turn: number): Promise<TraceStep[]> {
    const stored = await this.#records.read<{ turn: number; steps: TraceStep[] }>(this.#key('trace'));
    return stored?.turn === turn ? stored.steps : [];
  }

  saveTrace(turn: number, steps: TraceStep[]): Promise<void> {
    return this.#records.write(this.#key('trace'), { turn, steps });
  }

  removeTrace(): Promise<void> {
    return this.#records.remove([this.#key('trace')]);
  }

  memo<Memo>(): Promise<Memo | undefined> {
    return this.#records.read(this.#key('memo'));
  }

  saveMemo(memo: unknown): Promise<void> {
    return this.#records.write(this.#key('memo'), memo);
  }

  /** Removes the trace, and what an undo or a crash leaves: a copy of the newest turn, and checkpoints for the next. */
  sweep({ turn }: Head): Promise<void> {
    return this.#records.remove([
      ...this.#indexKeys(indexedIds(turn)),
      ...this.#checkpointKeys([turn.number + 1]),
      this.#key('turn', turn.number),
      this.#key('trace'),
    ]);
  }

  /** Each record goes before the one that names it, so that after a crash the job can be finished. */
  async destroy(head: Head | undefined): Promise<void> {
    if (head) {
      if (!head.deleting) await this.commit({ ...head, status: 'ended', deleting: true });
      for await (const page of this.pages(head.turn.number)) {
        await this.unindex(page.flatMap(indexedIds));
        await this.#records.remove(page.map(({ number }) => this.#key('turn', number)));
      }
      await Promise.all([this.sweep(head), this.removeCheckpoints(checkpointed(head))]);
    }
    await this.#records.remove([this.#key('memo')]);
    await this.#records.remove([this.#key('head')]);
  }
}
