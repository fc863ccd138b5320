/** Shorter texts and words are too common to be told from anyone else's. */
const DISTINCTIVE = 8;
const MARK = '…';

/** The messages that are long enough to be recognised where code has copied them whole. */
export function quotations(texts: string[]): string[] {
  return [...new Set(texts.map((text) => text.trim()))].filter((text) => text.length >= DISTINCTIVE);
}

/** What an answer might repeat of these messages and give them away by: the whole, its long words and its numbers. */
export function giveaways(texts: string[]): string[] {
  const words = texts.flatMap((text) => text.match(/[\p{L}\p{N}]+(?:[-_.@][\p{L}\p{N}]+)*/gu) ?? []);
  const telling = words.filter((word) => word.length >= DISTINCTIVE || /\d{4}/.test(word));
  return [...quotations(texts), ...new Set(telling)];
}

/** A copy of a JSON value with the needles taken out of every string. */
export function redact<Value>(value: Value, needles: readonly string[]): Value {
  const clean = (text: string): string => needles.reduce((rest, needle) => rest.replaceAll(needle, MARK), text);
  return JSON.parse(JSON.stringify(value), (_, inner) => {
    if (typeof inner === 'string') return clean(inner);
    const isRecord = typeof inner === 'object' && inner !== null && !Array.isArray(inner);
    return isRecord ? Object.fromEntries(Object.entries(inner).map(([key, held]) => [clean(key), held])) : inner;
  });
}
