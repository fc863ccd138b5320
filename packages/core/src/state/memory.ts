import { confidantOf, type Entry, visibleTo } from './entry.ts';

/**
 * What stands in for old messages. Prompts hold the turns from `from` on, and the summaries cover those before
 * `through`. Views that saw the same messages share a summary. `edited` says that they build on a game master's text.
 */
export type Memory = { from: number; through: number; summaries: { views: string[]; text: string }[]; edited?: true };

/** Whose memory: the narrator's, what a role witnessed, or what only that role was told. */
export type Viewer = { role?: string; secret?: boolean };

export function viewOf({ role, secret }: Viewer): string {
  return role === undefined ? 'narrator' : `${secret ? 'secret' : 'role'}:${role}`;
}

export function viewerOf(view: string): Viewer & { secret: boolean } {
  const [kind, role] = view.split(':');
  return { role, secret: kind === 'secret' };
}

export function summaryFor(memory: Memory, viewer: Viewer): string {
  return memory.summaries.find(({ views }) => views.includes(viewOf(viewer)))?.text ?? '';
}

export function belongsTo(entry: Entry, { role, secret = false }: Viewer): boolean {
  if (role === undefined) return visibleTo(entry, 'narrator');
  return visibleTo(entry, { role }) && secret === (confidantOf(entry) !== undefined);
}

/** The narrator's summary is replaced for all who share it, a role's for that role alone. */
export function withSummary(memory: Memory, view: string, text: string, roles: readonly string[]): Memory {
  const written = memory.summaries.flatMap(({ views }) => views);
  const blank = roles.map((role) => viewOf({ role })).filter((other) => !written.includes(other));
  const sharing = memory.summaries.find(({ views }) => views.includes(view))?.views ?? [view, ...blank];
  const views = view === 'narrator' ? sharing : [view];
  const others = memory.summaries.map((other) => ({
    ...other,
    views: other.views.filter((one) => !views.includes(one)),
  }));
  const summaries = [...others, { views, text }].filter((one) => one.views.length > 0 && one.text);
  return { ...memory, summaries, edited: true };
}

/** Drops the summaries if they cover this turn, so that they are written again from the record. */
export function outdated(memory: Memory, turn: number): Memory {
  return turn < memory.through ? { from: memory.from, through: 0, summaries: [] } : memory;
}
