import { StageflagError } from '../errors.ts';

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

function misfit(value: unknown): string | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : String(value);
  if (['function', 'symbol', 'bigint'].includes(typeof value)) return `a ${typeof value}`;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined;
  const kind = Object.getPrototypeOf(value)?.constructor?.name ?? 'Object';
  return kind === 'Object' ? undefined : `a ${kind}`;
}

/** A copy as it would come back from a store. Throws for what would come back changed, such as a Map or NaN. */
export function copyAsJson<Value>(value: Value, what: string): Value {
  const text = JSON.stringify(value, function (this: Record<string, unknown>, key: string): unknown {
    const found = misfit(this[key]);
    if (found)
      throw new StageflagError('not_json', `${what} holds ${found}${key && ` at "${key}"`}, which is not JSON.`);
    return this[key];
  });
  return text === undefined ? value : JSON.parse(text);
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  for (const inner of Object.values(value)) deepFreeze(inner);
  return Object.freeze(value);
}

/** Reads a key that a person chose, which may well be `constructor` or `__proto__`. */
export function own<Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}
