import type { Unused } from './unused.ts';

/**
 * Reads fields that may be missing, null or of the wrong type. A field has several names, since each editor has its
 * own, and the first that is filled in counts. One of the wrong type is reported, and reads as missing.
 */
export type Fields = {
  raw(...names: string[]): unknown;
  text(...names: string[]): string;
  texts(...names: string[]): string[];
  number(...names: string[]): number | undefined;
  yes(...names: string[]): boolean | undefined;
};

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether a value says anything. Editors write `0`, `false`, `""` and `[]` for options that are off. */
export function isUsed(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

function toText(value: unknown): string | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  return String(value).replace(/\r\n?/g, '\n').trim();
}

function toNumber(value: unknown): number | undefined {
  const number = Number(toText(value));
  return Number.isFinite(number) ? number : undefined;
}

function toBoolean(value: unknown): boolean | undefined {
  const word = typeof value === 'object' ? '' : String(value).toLowerCase();
  if (word === 'true' || word === '1') return true;
  return word === 'false' || word === '0' ? false : undefined;
}

/** Earlier sources win. Those that are no objects are skipped. */
export function fieldsOf(sources: unknown[], unused: Unused): Fields {
  const records = sources.filter(isRecord);
  const raw = (...names: string[]): unknown =>
    records.flatMap((record) => names.map((name) => record[name])).find((value) => (value ?? '') !== '');
  const convert = <Value>(value: unknown, to: (value: unknown) => Value, [name = '']: string[]): Value | undefined =>
    value === undefined || value === null
      ? undefined
      : (to(value) ?? unused.add('Values of the wrong type are ignored', name));
  return {
    raw,
    text: (...names) => convert(raw(...names), toText, names) ?? '',
    texts: (...names) => [raw(...names)].flat().flatMap((item) => convert(item, toText, names) || []),
    number: (...names) => convert(raw(...names), toNumber, names),
    yes: (...names) => convert(raw(...names), toBoolean, names),
  };
}
