import { graphemeStart } from '../text.ts';

export const MESSAGE_LENGTH = 2000;

const FENCE = '```';
/** Room for closing every kind of formatting at once. */
const CLOSING_ROOM = 20;
const MARKERS = /\\.|```(?:[\w+#.-]{1,20}(?=\n))?|``?|\*\*?|__?|~~|\|\|/gs;
const LINE_STYLE = /^(?:>>> |> |-# |#{1,3} )/;
/** Where to cut, best first. */
const BREAKS = [/\n\s*\n/g, /\n/g, /[.!?…]["'”’*_)]*\s|[。！？]["”」』）]*/g, /\s/g];
/** What must not be cut in two: a mention, a custom emoji, a run of markers, or an escape. */
const UNFINISHED = /(?:<[@#:at][^\s<>]{0,60}|[*_~|`\\]{1,8})$/;

/** `opener` is the marker with a fence's language. */
type Span = { marker: string; opener: string; at: number };

function isEdge(marker: string, inside: string, outside: string): boolean {
  if (marker === '*') return /\S/.test(inside);
  return marker !== '_' || !/[\p{L}\p{N}]/u.test(outside);
}

/** The formatting that is open at the end of `text`, outermost first. */
function openSpans(text: string): Span[] {
  const open: Span[] = [];
  for (const { 0: opener, index: at } of text.matchAll(MARKERS)) {
    const marker = opener.startsWith(FENCE) ? FENCE : opener;
    const code = open.at(-1)?.marker.startsWith('`') ? open.at(-1) : undefined;
    if (marker.startsWith('\\') || (code && marker !== code.marker && marker !== FENCE)) continue;
    // A fence after a stray backtick is still a fence.
    if (code && marker !== code.marker) open.pop();
    const [before, after] = [text.charAt(at - 1), text.charAt(at + marker.length)];
    const opened = open.findIndex((span) => span.marker === marker);
    if (opened >= 0 && isEdge(marker, before, after)) open.splice(opened, 1);
    else if (opened < 0 && isEdge(marker, after, before)) open.push({ marker, opener, at });
  }
  return open;
}

function close(text: string, open: Span[]): string {
  const closers = open.map(({ marker }) => (marker === FENCE ? `\n${FENCE}` : marker));
  return text.trimEnd() + closers.reverse().join('');
}

function findCut(text: string, room: number): number {
  const window = text.slice(0, room);
  const fence = openSpans(window).find(({ marker }) => marker === FENCE);
  if (fence && fence.at > room / 2) return fence.at;
  for (const pattern of BREAKS) {
    const last = [...window.matchAll(pattern)].at(-1);
    if (last && last.index > room / 2) return graphemeStart(text, last.index + last[0].length);
  }
  const cut = graphemeStart(text, room - (UNFINISHED.exec(window.slice(-70))?.[0].length ?? 0));
  return cut > room / 2 ? cut : graphemeStart(text.slice(cut), room - cut) + cut;
}

function reopen(piece: string, open: Span[]): string {
  const openers = open.map(({ marker, opener }) => (marker === FENCE ? `${opener}\n` : opener)).join('');
  if (open.at(-1)?.marker === FENCE) return openers;
  const lastLine = piece.slice(piece.lastIndexOf('\n') + 1);
  return (/^>>> /m.exec(piece)?.[0] ?? LINE_STYLE.exec(lastLine)?.[0] ?? '') + openers;
}

/**
 * Cuts text into messages of at most `limit`, in linear time. Formatting is closed before a cut and opened again
 * after it. In `unfinished` text it is closed at the end too, so that a spoiler is hidden while it streams.
 */
export function split(source: string, limit = MESSAGE_LENGTH, unfinished = false): string[] {
  const text = (unfinished ? source.replace(/[\ud800-\udbff]$|[*_~|`\\]{1,8}$/, '') : source).toWellFormed().trim();
  const lastPlaces = new Map<string, number>();
  const closesAfter = (marker: string, index: number): boolean => {
    if (!lastPlaces.has(marker)) lastPlaces.set(marker, text.lastIndexOf(marker));
    return unfinished || marker === FENCE || (lastPlaces.get(marker) ?? -1) >= index;
  };
  const pieces: string[] = [];
  let from = 0;
  let opening = '';
  while (from < text.length) {
    const ahead = opening + text.slice(from, from + limit + 1);
    const isLast = ahead.length <= limit - (unfinished ? CLOSING_ROOM : 0);
    const piece = isLast ? ahead : ahead.slice(0, findCut(ahead, limit - CLOSING_ROOM));
    from += piece.length - opening.length;
    const open = isLast && !unfinished ? [] : openSpans(piece).filter(({ marker }) => closesAfter(marker, from));
    if (piece.slice(opening.length).trim()) pieces.push(close(piece, open).trimStart());
    opening = reopen(piece, open);
    if (open.at(-1)?.marker !== FENCE) while (/\s/.test(text.charAt(from))) from++;
  }
  return pieces;
}
