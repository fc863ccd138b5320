import type { Entry } from '../state/entry.ts';
import type { Head, TurnRecord } from '../state/head.ts';
import type { State } from '../state/state.ts';
import { messageIds, range } from '../store/chat-log.ts';
import { commit } from './commit.ts';
import type { Live } from './live.ts';

/** A change to the past. It is outside undo, so it reaches every checkpoint too. */
export type Rewrite = {
  /** The turns that change, as they are now. The newest may be among them. */
  turns: TurnRecord[];
  entries(entries: Entry[]): Entry[];
  state?(state: State): State;
  head?(head: Head): Partial<Head>;
};

export function isNamed(entry: Entry, ids: readonly string[]): boolean {
  return (
    ids.includes(entry.id) ||
    (entry.kind === 'player' && entry.messageId !== undefined && ids.includes(entry.messageId))
  );
}

/** The turns that hold these entries or messages. */
export async function turnsWith({ log, head }: Live, ids: readonly string[]): Promise<TurnRecord[]> {
  const located = await Promise.all(ids.map((id) => log.locate(id)));
  const earlier = [...new Set(located)].filter(
    (number): number is number => number !== undefined && number < head.turn.number,
  );
  const turns = [...(earlier.length > 0 ? await log.turns(earlier) : []), head.turn];
  return turns.filter(({ entries }) => entries.some((entry) => isNamed(entry, ids)));
}

/** The entries themselves go last, so that after a crash the same request finds them and finishes the job. */
export async function rewrite(
  live: Live,
  { turns, entries, state: changeState, head: changeHead }: Rewrite,
): Promise<void> {
  const { log, head } = live;
  const newest = head.turn.number;
  const oldest = turns.reduce((least, { number }) => Math.min(least, number), Infinity);
  // Summaries that cover a changed turn are written again from the record.
  const change = (before: State): State => {
    const state = changeState?.(before) ?? before;
    return oldest < state.memory.through ? { ...state, memory: { ...state.memory, through: 0, summaries: [] } } : state;
  };
  if (oldest < newest) live.summarising?.abort.abort();

  const checkpoints = [0, ...range(head.undoFrom, newest + 1)].flatMap((number) =>
    (['undo', 'retry'] as const).map(async (kind) => {
      const checkpoint = await log.checkpoint(kind, number);
      const state = checkpoint && change(checkpoint.state);
      if (state && state !== checkpoint.state) await log.saveCheckpoint(kind, number, { ...checkpoint, state });
    }),
  );
  // A crash can leave a copy of the newest turn, and a checkpoint for the next.
  await Promise.all([
    ...checkpoints,
    log.remove({ turns: [newest, newest + 1], checkpoints: [newest + 1], trace: true }),
  ]);
  await commit(live, (latest) => ({ ...latest, ...changeHead?.(latest), state: change(latest.state) }));

  const changed = turns.map((before) => ({ before, after: { ...before, entries: entries(before.entries) } }));
  const earlier = changed.filter(({ before }) => before.number < newest);
  await Promise.all(earlier.map(({ after }) => log.saveTurn(after)));
  await log.remove({
    messages: changed.flatMap(({ before, after }) =>
      messageIds(before).filter((id) => !messageIds(after).includes(id)),
    ),
  });
  live.window = undefined;
  const turn = changed.find(({ before }) => before.number === newest)?.after ?? head.turn;
  await commit(live, (latest) => ({ ...latest, turn, seq: latest.seq + 1 }));
  const gone = earlier.flatMap(({ before, after }) =>
    before.entries.filter(({ id }) => !after.entries.some((kept) => kept.id === id)),
  );
  if (gone.length > 0) live.emit({ type: 'retract', ids: gone.map(({ id }) => id) });
}
