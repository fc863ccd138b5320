import { StageflagError } from '../errors.ts';
import type { MeteredModel } from '../model/metered.ts';
import { summaryPrompt } from '../model/prompt/prompts.ts';
import type { Entry } from '../state/entry.ts';
import { belongsTo, type Memory, summaryFor, type Viewer, viewOf } from '../state/memory.ts';
import { Speech } from '../turn/speech.ts';

type Group = { viewers: Viewer[]; previous: string; seen: Entry[] };

/** Viewers who remember the same and saw the same share one request. */
function groupsOf(roles: readonly string[], memory: Memory, entries: Entry[]): Group[] {
  const groups = new Map<string, Group>();
  for (const viewer of [{}, ...roles.flatMap((role) => [{ role }, { role, secret: true }])]) {
    const previous = summaryFor(memory, viewer);
    const seen = entries.filter((entry) => belongsTo(entry, viewer));
    const key = `${seen.map(({ seq }) => seq)}/${previous}`;
    groups.set(key, { viewers: [...(groups.get(key)?.viewers ?? []), viewer], previous, seen });
  }
  return [...groups.values()];
}

async function write(model: MeteredModel, { viewers, previous, seen }: Group, signal: AbortSignal): Promise<string> {
  const role = viewers.length === 1 ? viewers[0]?.role : undefined;
  const written = await model.write(summaryPrompt(previous, seen, role), signal);
  const { text } = new Speech([], []).push(written, true);
  if (!text) throw new StageflagError('model_empty', 'The model wrote an empty summary.');
  return text;
}

/** The summaries with these entries folded in, each holding only what its viewers may know. */
export async function fold(
  model: MeteredModel,
  { roles, memory, entries }: { roles: readonly string[]; memory: Memory; entries: Entry[] },
  signal: AbortSignal,
): Promise<Memory['summaries']> {
  const summaries: Memory['summaries'] = [];
  for (const group of groupsOf(roles, memory, entries)) {
    const text = group.seen.length > 0 ? await write(model, group, signal) : group.previous;
    if (text) summaries.push({ views: group.viewers.map(viewOf), text });
  }
  return summaries;
}
