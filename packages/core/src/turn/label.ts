/** A name and its colon fit in this many characters, so no line is held back for longer. */
const LONGEST_LABEL = 100;

/** The names that may start a line, as `voices` gives them. */
export type Voices = { own: string[]; others: string[] };

/** How a line starts. `rest` is the text without the speaker's own label. */
export type Label = { of: 'speaker'; rest: string } | { of: 'another' | 'nobody' | 'undecided' };

/** Without case, emphasis or space, and such that the start of a name stays the start of that name. */
function bare(name: string): string {
  return name
    .normalize('NFD')
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replace(/^[\s*_]+/, '')
    .replace(/[\s*_]+$/, '');
}

/** A label ends at the first colon, also if the name has one of its own. */
export function voices(own: readonly string[], others: readonly string[]): Voices {
  return { own: own.map(bare), others: others.map((name) => bare(name.replace(/[:：].*/s, ''))).filter(Boolean) };
}

/** In "**Mara:** Hello" the emphasis goes with the label, and in "*Mara: nods*" it stays with the text. */
function withoutLabel(label: string, after: string): string {
  const emphasis = /[*_]\s*$/.test(label) ? '' : (/^\s*([*_]*)/.exec(label)?.[1] ?? '');
  const closes = after.startsWith(emphasis);
  return (closes ? '' : emphasis) + after.slice(closes ? emphasis.length : 0).replace(/^ +/, '');
}

/** Reads the start of a line. Unless the text is `complete`, it gives no answer that more of it could change. */
export function readLabel(text: string, { own, others }: Voices, complete: boolean): Label {
  const start = text.slice(0, LONGEST_LABEL);
  const mayGrow = !complete && start.length < LONGEST_LABEL;
  const end = start.search(/[:：\n]/);
  if (end === -1) {
    const begun = bare(start);
    return { of: mayGrow && [...own, ...others].some((known) => known.startsWith(begun)) ? 'undecided' : 'nobody' };
  }
  if (start[end] === '\n') return { of: 'nobody' };
  const [label, after] = [start.slice(0, end), start.slice(end + 1)];
  if (!own.includes(bare(label))) return { of: others.includes(bare(label)) ? 'another' : 'nobody' };
  if (mayGrow && /^[*_ ]*$/.test(after)) return { of: 'undecided' };
  return { of: 'speaker', rest: withoutLabel(label, after) + text.slice(start.length) };
}
