import type { Entry } from '../state/entry.ts';
import type { TurnRecord } from '../state/head.ts';
import type { Input } from '../state/input.ts';
import type { State } from '../state/state.ts';
import { indexedIds } from '../store/chat-log.ts';
import { commit, missingFrom, retract } from './commit.ts';
import type { Live } from './live.ts';

// Changes to the past. They are outside undo, so they reach every checkpoint too.

/** Whether one of the ids is this entry's or input's own, or the one that the host has for its message. */
export function isNamed(item: Entry | Input, ids: readonly string[]): boolean {
  const hostId = 'messageId' in item ? item.messageId : undefined;
  // A waiting message keeps its first id inside, also after a proxy's repost has given it another.
  const known = item.kind === 'message' ? [hostId ?? item.id] : [item.id, hostId];
  return known.some((id) => id !== undefined && ids.includes(id));
}

/** The turns that hold these entries or messages, oldest first. */
export async function turnsWith({ log, head }: Live, ids: readonly string[]): Promise<TurnRecord[]> {
  const located = await Promise.all(ids.map((id) => log.locate(id)));
  const numbers = [...new Set(located)].filter((number) => number !== undefined).sort((a, b) => a - b);
  const earlier = await log.turns(numbers.filter((number) => number < head.turn.number));
  return [...earlier, head.turn].filter(({ entries }) => entries.some((entry) => isNamed(entry, ids)));
}

export async function holdsAny(live: Live, ids: readonly string[]): Promise<boolean> {
  return live.head.inbox.some((input) => isNamed(input, ids)) || (await turnsWith(live, ids)).length > 0;
}

/** Changes the state and its checkpoints, and drops a summary on its way that may cover the `oldest` changed turn. */
export async function rewriteStates(live: Live, oldest: number, change: (state: State) => State): Promise<void> {
  const { log, head } = live;
  if (oldest < head.turn.number) live.folding.running?.abort.abort();
  await Promise.all([log.sweep(head), log.changeCheckpoints(head, change)]);
  await commit(live, (latest) => ({ ...latest, state: change(latest.state) }));
}

/** Stores each turn in which `change` gives another entry or none, and returns all the turns as they now are. */
export async function rewriteTurns(
  live: Live,
  turns: TurnRecord[],
  change: (entry: Entry) => Entry | undefined,
): Promise<TurnRecord[]> {
  const rewritten: TurnRecord[] = [];
  for (const before of turns) {
    const entries = before.entries.flatMap((entry) => change(entry) ?? []);
    const after = { ...before, entries };
    rewritten.push(after);
    if (before.entries.every((entry, index) => entry === entries[index])) continue;
    const isNewest = before.number === live.head.turn.number;
    if (isNewest) await commit(live, (head) => ({ ...head, turn: after, seq: head.seq + 1 }));
    else await replaceTurn(live, before, after);
  }
  return rewritten;
}

async function replaceTurn(live: Live, before: TurnRecord, after: TurnRecord): Promise<void> {
  if (live.broken) throw live.broken;
  const kept = indexedIds(after);
  live.window = undefined;
  await live.log.saveTurn(after);
  await live.log.unindex(indexedIds(before).filter((id) => !kept.includes(id)));
  retract(live, missingFrom(after.entries, before.entries));
}
