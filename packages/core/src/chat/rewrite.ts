import type { Entry } from '../state/entry.ts';
import type { TurnRecord } from '../state/head.ts';
import type { Input } from '../state/input.ts';
import type { State } from '../state/state.ts';
import { indexedIds } from '../store/chat-log.ts';
import { commit, missingFrom, retract } from './commit.ts';
import type { Live } from './live.ts';

// Changes to the past. They are outside undo, so they reach every checkpoint too.

/** Turns that are written at once. */
const AT_ONCE = 100;

type Rewrite = { before: TurnRecord; after: TurnRecord };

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
  const rewrites = turns.map((before): Rewrite => {
    const entries = before.entries.flatMap((entry) => change(entry) ?? []);
    return { before, after: { ...before, entries } };
  });
  const changed = rewrites.filter(({ before, after }) =>
    before.entries.some((entry, at) => entry !== after.entries[at]),
  );
  const newest = changed.at(-1)?.before.number === live.head.turn.number ? changed.pop() : undefined;
  for (let from = 0; from < changed.length; from += AT_ONCE)
    await replaceTurns(live, changed.slice(from, from + AT_ONCE));
  if (newest) await commit(live, (head) => ({ ...head, turn: newest.after, seq: head.seq + 1 }));
  return rewrites.map(({ after }) => after);
}

/** A turn names its erased ids until they are out of the index, so that no failure leaves a key that nothing names. */
async function replaceTurns(live: Live, rewrites: Rewrite[]): Promise<void> {
  if (live.broken) throw live.broken;
  const { log } = live;
  live.window = undefined;
  const saving = rewrites.map(async ({ before, after }) => {
    const [indexed, kept] = [indexedIds(before), indexedIds(after)];
    const erased = [...(before.erased ?? []), ...indexed.filter((id) => !kept.includes(id))];
    await log.saveTurn(erased.length > 0 ? { ...after, erased } : after, indexed);
    return { after: { ...after, erased: undefined }, kept, erased, gone: missingFrom(after.entries, before.entries) };
  });
  // What has gone is taken back even if other turns failed.
  const gone = (await Promise.allSettled(saving)).flatMap((one) => (one.status === 'fulfilled' ? one.value.gone : []));
  retract(live, gone);
  const unfinished = (await Promise.all(saving)).filter(({ erased }) => erased.length > 0);
  await log.unindex(unfinished.flatMap(({ erased }) => erased));
  await Promise.all(unfinished.map(({ after, kept }) => log.saveTurn(after, kept)));
}
