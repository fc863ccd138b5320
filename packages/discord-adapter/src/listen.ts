import type { EventEmitter } from 'node:events';

export type Listeners = Record<string, (...args: never[]) => unknown>;

/** Gives the way to stop listening. */
export function listen(emitter: Pick<EventEmitter, 'on' | 'off'>, listeners: Listeners): () => void {
  const pairs = Object.entries(listeners) as [string, () => void][];
  for (const [event, listener] of pairs) emitter.on(event, listener);
  return () => {
    for (const [event, listener] of pairs) emitter.off(event, listener);
  };
}
