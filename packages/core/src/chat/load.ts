import { setTable } from '../firing/set-table.ts';
import { compileScenario } from '../scenario/scenario.ts';
import type { ChatEvent } from '../state/events.ts';
import { approvalsOf, type Head, isSilentlyCut } from '../state/head.ts';
import type { State } from '../state/state.ts';
import { reconcile } from '../state/variables.ts';
import { ChatLog } from '../store/chat-log.ts';
import { serial } from '../store/serial.ts';
import { denyAll } from './approvals.ts';
import { announce, breakDown, commit, missingFrom, retract } from './commit.ts';
import { afterJob, nextJob, setAlarm } from './duties.ts';
import { isOrphan, type Live } from './live.ts';
import { reportCut } from './play.ts';
import { Queue } from './queue.ts';
import type { Services } from './services.ts';

/** Fits a head to today's scenario, and runs the script. A scenario that is gone is stood in for by an empty one. */
export function bringToLife(services: Services, id: string, stored: Head, emit: (event: ChatEvent) => void): Live {
  const { limits, logger, records, scenarios } = services;
  const { style, origin } = stored;
  const scenario = scenarios.get(stored.scenario) ?? compileScenario({ name: stored.scenario, roles: {} }, []);
  const head = { ...stored, state: reconcile(stored.state, scenario) };
  for (const { variable } of head.state.setAside.slice(stored.state.setAside.length)) {
    logger.warn({ chat: id, variable }, 'A stored value no longer fits its schema. See setAside in the snapshot.');
  }
  // The script may read the state before there is a chat to hold it.
  let current = (): State => head.state;
  const host = services.host ?? scenario.host;
  const live: Live = {
    id,
    services,
    log: new ChatLog(records, id),
    table: setTable({ id, scenario, style, origin, host, limits, logger, stored: () => current() }),
    emit,
    head,
    usage: head.usage,
    arrivals: serial(),
    queue: new Queue({
      next: () => nextJob(live),
      afterEach: () => afterJob(live),
      fail: (error) => breakDown(live, error),
    }),
    commits: serial(),
    waits: { deadlines: new Map() },
    folding: { failures: 0, notBefore: 0 },
    told: { provisional: new Set() },
    hindsight: [],
  };
  current = () => live.head.state;
  if (isOrphan(live)) logger.warn({ chat: id, scenario: scenario.name }, 'A chat waits for a scenario that is gone.');
  return live;
}

/** Squares what listeners heard from `lost`, the chat as memory last had it, with what the store really holds. */
function catchUp(live: Live, lost: Live): void {
  live.told.trouble = lost.told.trouble;
  live.usage = lost.usage;
  announce(live, lost.head, live.head);
  const shown = [...lost.told.provisional].map((id) => ({ id }));
  retract(live, missingFrom(live.head.turn.entries, shown));
  for (const approval of missingFrom(approvalsOf(live.head), approvalsOf(lost.head))) {
    live.emit({ type: 'approval', approval: { ...approval, answer: { allowed: false } } });
  }
}

/** After a failing store a cut turn goes on by itself, but only once, since each try is paid for. */
async function resumesAfterTrouble(live: Live): Promise<boolean> {
  // This shows that writes work again, and outdates any write that may still land late.
  await commit(live, (head) => head);
  const first = live.told.trouble !== 'resumed';
  live.told.trouble = 'resumed';
  return first;
}

/** Deals with what a stop, a crash or a failed write left behind. If that fails, the chat is loaded again later. */
export async function recover(live: Live, lost: Live | undefined): Promise<void> {
  if (lost) catchUp(live, lost);
  for (const arrival of live.head.recent) live.services.rateCap.count(arrival);
  try {
    const resumes = lost ? await resumesAfterTrouble(live) : false;
    if (!isOrphan(live)) await denyAll(live);
    // Inputs wait their turn, so the one before them is finished without asking.
    if (!resumes && (lost || live.head.inbox.length === 0)) await reportCut(live);
    await setAlarm(live);
  } catch (error) {
    throw breakDown(live, error);
  }
  if (live.head.inbox.length > 0 || isSilentlyCut(live.head)) void live.queue.wake();
}
