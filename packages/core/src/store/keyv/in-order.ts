import { setTimeout as sleep } from 'node:timers/promises';
import type { Text, Texts } from './certain.ts';
import { within } from './deadline.ts';

const REPAIR_PAUSE_MS = 1000;

/** The writes to one key, for as long as any of them may still land. */
type Lane = { tail: Promise<unknown>; open: number; acknowledged?: { text: Text }; repaired?: Promise<unknown> };

/**
 * Gives every call a time limit, and each key's writes an order. A write that ran out of time may land later or
 * never, so newer ones do not wait for it. They are remembered, and the newest is written again if it does land.
 */
export function inOrder(texts: Texts, limitMs: number): Texts & { finish(): Promise<void> } {
  const lanes = new Map<string, Lane>();
  let finished = false;

  function put(key: string, text: Text): Promise<void> {
    const lane = lanes.get(key) ?? { tail: Promise.resolve(), open: 0 };
    lanes.set(key, lane);
    return enqueue(key, lane, () => ({ text }));
  }

  function enqueue(key: string, lane: Lane, choose: () => Lane['acknowledged']): Promise<void> {
    const deadline = performance.now() + limitMs;
    lane.open++;
    const outcome = lane.tail.then(async () => {
      const write = choose();
      if (!write) return;
      let settled = false;
      const sent = texts.put(key, write.text).finally(() => {
        settled = true;
      });
      try {
        await within(deadline - performance.now(), sent);
        lane.acknowledged = write;
      } finally {
        if (!settled) lane.repaired = Promise.all([lane.repaired, repairAfter(sent, key, lane)]);
      }
    });
    const done = outcome.finally(() => leave(key, lane));
    lane.tail = done.catch(() => {});
    return done;
  }

  async function repairAfter(straggler: Promise<void>, key: string, lane: Lane): Promise<void> {
    lane.open++;
    await Promise.allSettled([straggler]);
    while (!finished) {
      try {
        await enqueue(key, lane, () => lane.acknowledged);
        break;
      } catch {
        await sleep(REPAIR_PAUSE_MS, undefined, { ref: false });
      }
    }
    leave(key, lane);
  }

  function leave(key: string, lane: Lane): void {
    if (--lane.open === 0) lanes.delete(key);
  }

  async function get(keys: readonly string[]): Promise<Text[]> {
    const known = keys.map((key) => lanes.get(key)?.acknowledged);
    const stored = await within(limitMs, texts.get(keys));
    return known.map((write, index) => (write ? write.text : stored[index]));
  }

  /** Waits for the writes under way, and a while longer for late ones that would undo a newer write. */
  async function finish(): Promise<void> {
    await Promise.all([...lanes.values()].map((lane) => lane.tail));
    const atRisk = [...lanes.values()].filter((lane) => lane.acknowledged);
    await within(limitMs, Promise.all(atRisk.map((lane) => lane.repaired))).catch(() => {});
    finished = true;
  }

  return { get, put, finish };
}
