import { hasCode, messageOf } from '../errors.ts';
import { summaryPrompt } from '../model/prompt/prompts.ts';
import type { Entry } from '../state/entry.ts';
import type { TurnRecord } from '../state/head.ts';
import { belongsTo, type Memory, summaryFor, type Viewer, viewOf } from '../state/memory.ts';
import { OK } from '../state/outcome.ts';
import { range } from '../store/chat-log.ts';
import { Speech } from '../turn/speech.ts';
import { modelFor } from './chat-model.ts';
import { commit } from './commit.ts';
import type { Live } from './live.ts';
import { cutFor, totalWeight, weightOf, windowOf } from './window.ts';

/** The share of `historyTokens` at which folding starts. Half of that is folded. */
const FOLD_AT = 0.75;
/** Turns that are read at once when the summary has fallen behind the window. */
const BACKLOG = 300;

type Group = { viewers: Viewer[]; previous: string; entries: Entry[] };

/** Viewers who remember the same and saw the same share one request. */
function groupsOf(live: Live, memory: Memory, entries: Entry[]): Group[] {
  const viewers = [{}, ...live.table.scenario.names.roles.flatMap((role) => [{ role }, { role, secret: true }])];
  const groups = new Map<string, Group>();
  for (const viewer of viewers) {
    const [previous, seen] = [summaryFor(memory, viewer), entries.filter((entry) => belongsTo(entry, viewer))];
    const key = `${seen.map(({ seq }) => seq)}/${previous}`;
    groups.set(key, { viewers: [...(groups.get(key)?.viewers ?? []), viewer], previous, entries: seen });
  }
  return [...groups.values()];
}

async function backlog(live: Live, { through, from }: Memory): Promise<{ records: TurnRecord[]; through: number }> {
  const end = Math.min(from, through + BACKLOG);
  const records = await live.log.turns(range(through, end));
  let left = live.services.limits.historyTokens;
  const firstLeftOut = records.find((record, index) => {
    left -= weightOf(record);
    return left < 0 && index > 0;
  });
  const cut = firstLeftOut?.number ?? end;
  return { records: records.filter(({ number }) => number < cut), through: cut };
}

async function summarise(live: Live, window: TurnRecord[], signal: AbortSignal): Promise<void> {
  const { memory } = live.head.state;
  const cut = cutFor(window, (live.services.limits.historyTokens * FOLD_AT) / 2);
  const { records, through } =
    memory.through < memory.from
      ? await backlog(live, memory)
      : { records: window.filter(({ number }) => number < cut), through: cut };
  const model = modelFor(live, (step) => live.emit({ type: 'trace', turn: live.head.turn.number, step }));
  const summaries: Memory['summaries'] = [];
  for (const { viewers, previous, entries } of groupsOf(
    live,
    memory,
    records.flatMap((record) => record.entries),
  )) {
    const role = viewers.length === 1 ? viewers[0]?.role : undefined;
    const text =
      entries.length > 0
        ? new Speech([], []).push(await model.write(summaryPrompt(previous, entries, role), signal), true).text
        : previous;
    if (!text && entries.length > 0) throw new Error('The model wrote an empty summary.');
    if (text) summaries.push({ views: viewers.map(viewOf), text });
  }
  // It lands between turns, and only if nothing that it was made from has changed.
  await live.enqueue(async () => {
    const { state } = live.head;
    const stale = signal.aborted || state.memory.summaries !== memory.summaries;
    const folded = { from: Math.max(state.memory.from, through), through, summaries };
    await Promise.all([
      commit(live, (head) => (stale ? head : { ...head, state: { ...head.state, memory: folded } })),
      live.services.ledger.save(),
    ]);
    return OK;
  });
}

/** Folds old turns into the summaries in the background, if it is time. After a failure, the next turn tries again. */
export async function summariseIfDue(live: Live): Promise<void> {
  if (live.summarising || live.services.stopping || live.head.status !== 'playing') return;
  const window = await windowOf(live);
  const { from, through } = live.head.state.memory;
  if (through >= from && (window.length < 2 || totalWeight(window) <= live.services.limits.historyTokens * FOLD_AT))
    return;
  const abort = new AbortController();
  const done = summarise(live, window, abort.signal)
    .then(
      () => true,
      (error) => {
        if (abort.signal.aborted) return true;
        if (!hasCode(error, 'spending_cap'))
          live.services.logger.warn(
            { chat: live.id },
            `A summary failed, and will be tried again: ${messageOf(error)}`,
          );
        return false;
      },
    )
    .then((again) => {
      live.summarising = undefined;
      if (again && !live.broken && !live.services.stopping)
        live.enqueue(() => summariseIfDue(live).then(() => OK)).catch(() => {});
    });
  live.summarising = { abort, done };
}
