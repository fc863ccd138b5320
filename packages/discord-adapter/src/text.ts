const graphemes = new Intl.Segmenter();

/** The last place at or before `index` that is not inside a character, as a reader sees characters. */
export function graphemeStart(text: string, index: number): number {
  const start = graphemes.segment(text.slice(0, index + 2)).containing(index)?.index ?? index;
  if (start > 0) return start;
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

export function clip(text: string, length: number): string {
  return (text.length > length ? `${text.slice(0, graphemeStart(text, length - 1))}…` : text).toWellFormed();
}

/** For labels and titles, which Discord shows as they are. */
export function oneLine(text: string, length: number): string {
  return clip(text.replace(/\s+/g, ' ').trim(), length);
}

/** `roll_dice` and `rollDice` read as "Roll dice". */
export function titleOf(name: string): string {
  const words = snakeCase(name).replaceAll('_', ' ').trim() || name;
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])/g, '_').toLowerCase();
}
