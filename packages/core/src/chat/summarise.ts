import { hasCode, messageOf } from '../errors.ts';
import { range } from '../range.ts';
import type { TurnRecord } from '../state/head.ts';
import { OK } from '../state/outcome.ts';
import { modelFor } from './chat-model.ts';
import { commit } from './commit.ts';
import { fold } from './fold.ts';
import type { Live } from './live.ts';
import { standstill } from './status.ts';
import { cutFor, totalWeight, weightOf, windowOf } from './window.ts';

/** The share of `historyTokens` at which folding starts. Half of that is folded. */
const FOLD_AT = 0.75;
/** Turns that are read at once when the summary has fallen behind the window. */
const BACKLOG = 300;
/** The wait after a failure doubles up to this many turns, since the model may never accept these messages. */
const LONGEST_WAIT = 32;

/** Turns to fold in, and the number of the first that is left out. */
type Batch = { records: TurnRecord[]; through: number };

/** The oldest turns that have left the window with no summary, as many as fit in one request. */
async function backlog({ log, head, services }: Live): Promise<Batch> {
  const end = Math.min(head.state.memory.from, head.state.memory.through + BACKLOG);
  const records = await log.turns(range(head.state.memory.through, end));
  let left = services.limits.historyTokens;
  const firstLeftOut = records.find((record, index) => {
    left -= weightOf(record);
    return left < 0 && index > 0;
  });
  const through = firstLeftOut?.number ?? end;
  return { records: records.filter(({ number }) => number < through), through };
}

async function dueBatch(live: Live): Promise<Batch | undefined> {
  const { from, through } = live.head.state.memory;
  if (through < from) return backlog(live);
  const window = await windowOf(live);
  const tokens = live.services.limits.historyTokens * FOLD_AT;
  if (window.length < 2 || totalWeight(window) <= tokens) return undefined;
  const cut = cutFor(window, tokens / 2);
  return { records: window.filter(({ number }) => number < cut), through: cut };
}

function noteFailure({ id, folding, head, services }: Live, error: unknown): void {
  const capped = hasCode(error, 'spending_cap');
  folding.notBefore = head.turn.number + (capped ? 1 : Math.min(2 ** folding.failures++, LONGEST_WAIT));
  if (!capped) services.logger.warn({ chat: id }, `A summary failed, and will be tried again: ${messageOf(error)}`);
}

/** The result lands between turns, and only if nothing that it was made from has changed. Never rejects. */
async function summarise(live: Live, { records, through }: Batch, signal: AbortSignal): Promise<void> {
  const { folding, table } = live;
  const { memory } = live.head.state;
  const model = modelFor(live, (step) => live.emit({ type: 'trace', turn: live.head.turn.number, step }));
  const entries = records.flatMap((record) => record.entries);
  const summaries = await fold(model, { roles: table.scenario.names.roles, memory, entries }, signal).catch((error) =>
    signal.aborted ? undefined : noteFailure(live, error),
  );
  if (summaries) folding.failures = 0;
  const landed = live.queue.add(async () => {
    folding.running = undefined;
    // With nothing to land, the commit still stores what was spent.
    await commit(live, (head) => {
      const { state } = head;
      if (!summaries || signal.aborted || state.memory.summaries !== memory.summaries) return head;
      return {
        ...head,
        state: {
          ...state,
          memory: { ...state.memory, from: Math.max(state.memory.from, through), through, summaries },
        },
      };
    });
    return OK;
  });
  await landed.catch(() => {
    folding.running = undefined;
  });
}

/** Folds old turns into the summaries in the background, if it is time. */
export async function summariseIfDue(live: Live): Promise<void> {
  const { folding, services, head } = live;
  if (folding.running || head.turn.number < folding.notBefore || standstill(live)) return;
  const batch = await dueBatch(live);
  if (!batch || services.stopping || live.broken) return;
  const abort = new AbortController();
  folding.running = { abort, done: summarise(live, batch, abort.signal) };
}
