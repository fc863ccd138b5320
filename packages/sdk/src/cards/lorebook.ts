import type { LoreEntry, ReadonlyChat } from '#core';
import { type Fields, fieldsOf, isRecord, isUsed } from './fields.ts';
import { readCardFile } from './file.ts';
import { readKeys } from './lore-keys.ts';
import type { Reading } from './reading.ts';
import { newTally, refuse } from './refusal.ts';
import { cardText } from './text.ts';
import { collectUnused } from './unused.ts';

const MAX_SCAN_DEPTH = 1000;
const DIRECTIVE = /^@@+(\w*)(.*)\n?/gm;
const DIRECTIVES = ['activate', 'dont_activate', 'scan_depth'];
const OPTIONS_IGNORED = 'Lore options that have no equivalent are ignored';
const ENTRY_OPTIONS = ['sticky', 'cooldown', 'delay', 'group', 'vectorized', 'automationId', 'automation_id'];
/** SillyTavern's `position` for an entry that goes `depth` messages back. No other reads `depth`. */
const AT_DEPTH = 4;
/** SillyTavern's `selectiveLogic`, by number. */
const LOGICS = ['AND ANY', 'NOT ALL', 'NOT ANY', 'AND ALL'];

/** Entries for a world's `lore`. */
export type Lorebook = LoreEntry[] & {
  /** A sentence for each kind of thing in the file that could not be used. */
  unused: string[];
};

/** `undefined` if no message could switch it on. Here no keys would mean always on, which would give the entry away. */
function readKeywords(entry: Fields, reading: Reading): Pick<LoreEntry, 'keys' | 'secondaryKeys'> | undefined {
  const { keys } = readKeys(['keys', 'key'], entry, reading);
  if (keys.length === 0) return undefined;
  if (!entry.yes('selective')) return { keys };
  const secondary = readKeys(['secondary_keys', 'keysecondary'], entry, reading);
  if (secondary.given === 0) return { keys };
  const logic = LOGICS[entry.number('selectiveLogic') ?? 0] ?? 'AND ANY';
  if (logic !== 'AND ANY') reading.unused.add(OPTIONS_IGNORED, `selectiveLogic ${logic}`);
  if (logic.startsWith('NOT')) return { keys };
  return secondary.keys.length > 0 ? { keys, secondaryKeys: secondary.keys } : undefined;
}

/** Editors write a place for every entry, so only one that was changed from their default is reported. */
function reportPlace(sources: unknown[], { unused }: Reading): void {
  for (const { position } of sources.filter(isRecord)) {
    if (isUsed(position) && position !== 'before_char') unused.add(OPTIONS_IGNORED, 'position');
    if (position === AT_DEPTH) unused.add(OPTIONS_IGNORED, 'depth');
  }
}

function readEntry(input: unknown, index: number, book: Fields, reading: Reading): LoreEntry | undefined {
  const { unused } = reading;
  const sources = [input, isRecord(input) && input.extensions];
  const entry = fieldsOf(sources, unused);
  const content = entry.text('content');
  const directives = new Map([...content.matchAll(DIRECTIVE)].map(([, name = '', value]) => [name, value]));
  const constant = entry.yes('constant') || directives.has('activate');
  const off = directives.has('dont_activate') && !directives.has('activate');
  if (off || entry.yes('enabled') === false || entry.yes('disable')) return undefined;

  const notes = entry.text('comment', 'name');
  const label = notes || `entry ${index + 1}`;
  const keywords = constant ? { keys: [] } : readKeywords(entry, reading);
  if (!keywords) return unused.add('Lore with no usable key is left out', label);
  const text = cardText(content.replace(DIRECTIVE, ''), reading);
  if (!text) return unused.add('Lore with no text is left out', label);
  for (const name of directives.keys()) if (!DIRECTIVES.includes(name)) unused.add(OPTIONS_IGNORED, `@@${name}`);
  for (const name of ENTRY_OPTIONS) if (isUsed(entry.raw(name))) unused.add(OPTIONS_IGNORED, name);
  reportPlace(sources, reading);

  const percent = entry.yes('useProbability') === false ? 100 : (entry.number('probability') ?? 100);
  const depth =
    Number(directives.get('scan_depth')) || entry.number('scan_depth', 'scanDepth') || book.number('scan_depth') || 0;
  const order = entry.number('insertion_order', 'order');
  return {
    text,
    ...keywords,
    ...(percent < 100 && { when: (chat: ReadonlyChat): boolean => chat.random() * 100 < percent }),
    ...(depth >= 1 && { scanDepth: Math.min(Math.floor(depth), MAX_SCAN_DEPTH) }),
    ...(order !== undefined && { order }),
    ...(notes && { notes }),
  };
}

/** Cards keep `entries` as a list, and SillyTavern's world files as an object. */
export function readBook(book: Fields, reading: Reading): LoreEntry[] {
  const given = book.raw('entries') ?? [];
  if (typeof given !== 'object') return reading.unused.add('Values of the wrong type are ignored', 'entries') ?? [];
  const entries = Object.values(given);
  reading.tally('lore entries', entries.length);
  if (book.yes('recursive_scanning')) reading.unused.add(OPTIONS_IGNORED, 'recursive_scanning');
  return entries.flatMap((entry, index) => readEntry(entry, index, book, reading) ?? []);
}

/**
 * Reads a lorebook: a SillyTavern world file, a V2 or V3 book, or the book inside a character card.
 * @example defineWorld({ name: 'coast', roles, lore: await loadLorebook('coast.json') })
 */
export function loadLorebook(path: string | URL): Promise<Lorebook> {
  return readCardFile(path, ({ json }) => {
    const unused = collectUnused();
    const outer = [isRecord(json) && json.data, json];
    const book = fieldsOf([fieldsOf(outer, unused).raw('character_book'), ...outer], unused);
    if (typeof book.raw('entries') !== 'object') refuse('it holds no lorebook, which is an object with "entries".');
    const entries = readBook(book, { unused, tally: newTally() });
    return Object.assign(entries, { unused: unused.sentences() });
  });
}
