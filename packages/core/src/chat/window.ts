import { tokensOf } from '../model/prompt/lines.ts';
import { range } from '../range.ts';
import { confidantOf, visibleTo } from '../state/entry.ts';
import type { TurnRecord } from '../state/head.ts';
import type { Live } from './live.ts';

/** What even an empty turn counts for, so that the window holds a bounded number of records. */
const TURN_TOKENS = 8;

const weights = new WeakMap<TurnRecord, number>();

export function weightOf(record: TurnRecord): number {
  let weight = weights.get(record);
  if (weight === undefined) {
    const prompted = record.entries.filter((entry) => visibleTo(entry, 'narrator') || confidantOf(entry) !== undefined);
    weight = Math.max(
      TURN_TOKENS,
      prompted.reduce((sum, entry) => sum + tokensOf(entry), 0),
    );
    weights.set(record, weight);
  }
  return weight;
}

export function totalWeight(records: readonly TurnRecord[]): number {
  return records.reduce((sum, record) => sum + weightOf(record), 0);
}

/** The number of the oldest turn from which `records` weigh at most `tokens`. The newest always stays. */
export function cutFor(records: readonly TurnRecord[], tokens: number): number {
  let left = tokens;
  const lastLeftOut = records.findLastIndex((record) => {
    left -= weightOf(record);
    return left < 0;
  });
  return (records[lastLeftOut + 1] ?? records.at(-1))?.number ?? 0;
}

/** The turns that prompts hold, the newest included. The store is read only if undo or erasure has moved the window. */
export async function windowOf(live: Live): Promise<TurnRecord[]> {
  const { turn, state } = live.head;
  const known = (live.window ?? []).filter(({ number }) => number >= state.memory.from && number < turn.number);
  const missing = range(state.memory.from, known[0]?.number ?? turn.number);
  live.window = missing.length > 0 ? [...(await live.log.turns(missing)), ...known] : known;
  return [...live.window, turn];
}
