import { isSilentlyCut } from '../state/head.ts';
import type { Input } from '../state/input.ts';
import { planInputs, planTimer } from '../turn/plan.ts';
import { withdraw } from './approvals.ts';
import type { Arriving } from './beginning.ts';
import { commit } from './commit.ts';
import { announceButtons } from './controls.ts';
import { addressOf, isOrphan, type Live } from './live.ts';
import { play } from './play.ts';
import type { Job } from './queue.ts';
import { ENDED, standstill } from './status.ts';
import { summariseIfDue } from './summarise.ts';
import { dueTimer, nextWake } from './timers.ts';

/** Messages in a row share a turn. Where it matters who is acting, only one player's do. */
function nextInputs({ head: { inbox }, table: { scenario, derivedSets } }: Live): Input[] {
  const [first] = inbox;
  if (first?.kind !== 'message' || inbox.length === 1) return inbox.slice(0, 1);
  const { flags, variables } = scenario.names;
  const personal =
    [...flags.values(), ...variables.values()].some(({ owner }) => owner === 'player') ||
    [...scenario.parts.values()].some(({ approval }) => approval) ||
    derivedSets.size > 0;
  const end = inbox.findIndex((input) => input.kind !== 'message' || (personal && input.player.id !== first.player.id));
  return inbox.slice(0, end === -1 ? undefined : end);
}

export function playInputs(live: Live, inputs: Input[], arriving?: Arriving): Job['run'] {
  return (signal) => play(live, signal, { inputs, arriving, plan: (turn) => planInputs(inputs, turn) });
}

function inputJob(live: Live): Job | undefined {
  const inputs = nextInputs(live);
  return inputs.length > 0 ? { waiters: inputs.map(({ id }) => id), run: playInputs(live, inputs) } : undefined;
}

function timerJob(live: Live): Job | undefined {
  const timer = dueTimer(live);
  if (timer === undefined) return undefined;
  return { run: (signal) => play(live, signal, { timer, plan: (turn) => planTimer(timer, turn) }) };
}

/** Nothing that waits can happen in a chat that has ended. */
function closingJob(live: Live): Job | undefined {
  const { inbox, approvals } = live.head;
  if (inbox.length + approvals.length === 0) return undefined;
  return {
    waiters: inbox.map(({ id }) => id),
    async run() {
      await withdraw(live, () => true);
      await commit(live, (head) => ({ ...head, inbox: [] }));
      return ENDED;
    },
  };
}

/** A turn that was interrupted goes on first, then a timer that is due, then the inbox. */
export function nextJob(live: Live): Job | undefined {
  if (live.services.stopping) return undefined;
  if (isSilentlyCut(live.head) && !isOrphan(live)) return { resumes: true, run: (signal) => play(live, signal) };
  const stopped = standstill(live);
  if (stopped) return stopped === ENDED ? closingJob(live) : undefined;
  return timerJob(live) ?? inputJob(live);
}

/** A turn could begin now, and nothing is ahead of it. */
export function isFree(live: Live): boolean {
  return !live.queue.working && !live.services.stopping && !standstill(live) && !nextJob(live);
}

/** An orphan's timers are unknown, so the time that the directory has for it stays. */
export async function setAlarm(live: Live): Promise<void> {
  const { directory, alarms, clock } = live.services;
  const due = nextWake(live, live.head);
  alarms.set(live.id, due);
  if (!isOrphan(live)) await directory.note(addressOf(live), due, clock.now());
}

export async function afterJob(live: Live): Promise<void> {
  if (live.broken) return;
  await setAlarm(live);
  await summariseIfDue(live);
  announceButtons(live);
  live.emit({ type: 'idle' });
}
