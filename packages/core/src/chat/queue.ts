import { randomUUID } from 'node:crypto';
import { newId } from '../state/entry.ts';
import { isCut, isSilentlyCut, statusOf } from '../state/head.ts';
import type { Input } from '../state/input.ts';
import { OK, type Outcome, refusal } from '../state/outcome.ts';
import { failure } from '../turn/drain.ts';
import { planInputs, planTimer } from '../turn/plan.ts';
import { denyAll } from './approvals.ts';
import { breakDown, commit } from './commit.ts';
import { announceButtons } from './controls.ts';
import { addressOf, type Job, type Live, settle } from './live.ts';
import { type Beginning, play } from './play.ts';
import { summariseIfDue } from './summarise.ts';
import { dueTimer, nextWake } from './timers.ts';

export const ENDED = refusal('ended', 'This scene has ended.');

export function waitFor(live: Live, id: string): Promise<Outcome> {
  return new Promise((resolve, reject) =>
    live.broken ? reject(live.broken) : live.waiters.set(id, { resolve, reject }),
  );
}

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

function turnJob(live: Live, waiters: string[], beginning?: Beginning): Job {
  return {
    waiters,
    async run(): Promise<Outcome> {
      const outcome = beginning || isCut(live.head) ? await play(live, beginning) : OK;
      await summariseIfDue(live);
      return outcome;
    },
  };
}

/** Nothing that waits can happen in a chat that has ended. */
function closingJob(live: Live): Job | undefined {
  const waiters = live.head.inbox.map(({ id }) => id);
  if (waiters.length + live.head.approvals.length === 0) return undefined;
  const run = async (): Promise<Outcome> => {
    await denyAll(live);
    await commit(live, (head) => ({ ...head, inbox: [] }));
    return ENDED;
  };
  return { waiters, run };
}

function nextJob(live: Live): Job | undefined {
  const { head, suspended } = live;
  if (live.broken || live.jobs.length > 0) return live.jobs.shift();
  if (live.services.stopping) return undefined;
  if (suspended && head.status === 'playing') {
    live.suspended = undefined;
    return turnJob(live, suspended);
  }
  if (statusOf(head) !== 'playing') return statusOf(head) === 'ended' ? closingJob(live) : undefined;
  const timer = dueTimer(live);
  if (timer) return turnJob(live, [], { timer, plan: (turn) => planTimer(timer, turn) });
  const inputs = nextInputs(live);
  if (inputs.length === 0) return undefined;
  // A message leaves the inbox only as it is heard.
  const taken = inputs.filter(({ kind }) => kind !== 'message').map(({ id }) => id);
  const byPlayer = inputs.some(({ player }) => player);
  return turnJob(
    live,
    inputs.map(({ id }) => id),
    { inputs: taken, byPlayer, plan: (turn) => planInputs(inputs, turn) },
  );
}

/** Tells players that a turn did not finish, so that they can have it resumed. */
export async function reportCut(live: Live): Promise<void> {
  if (!isSilentlyCut(live.head)) return;
  await commit(live, (head) => {
    const entry = {
      ...failure('The bot was interrupted before it had finished.'),
      id: newId(head.turn.number),
      seq: head.seq + 1,
    };
    return { ...head, seq: entry.seq, turn: { ...head.turn, entries: [...head.turn.entries, entry] } };
  });
}

export async function setAlarm(live: Live): Promise<void> {
  const { directory, alarms, clock } = live.services;
  const due = nextWake(live, live.head);
  alarms.set(live.id, due);
  await directory.note(addressOf(live), due, clock.now());
}

async function work(live: Live): Promise<void> {
  // Lets the caller note that work has begun.
  await undefined;
  try {
    for (let job = nextJob(live); job; job = nextJob(live)) {
      const outcome = await job.run();
      const interrupted = !outcome.ok && outcome.code === 'interrupted';
      if (interrupted) live.suspended = job.waiters;
      if (interrupted && live.services.stopping) await reportCut(live);
      await setAlarm(live);
      announceButtons(live);
      live.emit({ type: 'idle' });
      if (!interrupted) settle(live, job.waiters, outcome);
    }
    // Whoever still waits does so for a chat that is paused or stopping.
    settle(
      live,
      live.waiters.keys(),
      refusal('interrupted', 'The scene has stopped for now. This is kept until it goes on.'),
    );
  } catch (error) {
    breakDown(live, error);
  }
  live.working = undefined;
}

/** Does whatever the chat has to do, one thing at a time. Never rejects. */
export function wake(live: Live): Promise<void> {
  live.working ??= work(live);
  return live.working;
}

/** Runs between turns. An `urgent` job interrupts the turn that is running, which then goes on if it may. */
export function enqueue(live: Live, run: Job['run'], urgent = false): Promise<Outcome> {
  const id = randomUUID();
  const outcome = waitFor(live, id);
  if (live.broken) return outcome;
  live.jobs.push({ run, waiters: [id] });
  if (urgent) live.interrupt?.abort();
  void wake(live);
  return outcome;
}

export async function settled(live: Live): Promise<void> {
  while (live.working || live.summarising) await Promise.all([live.working, live.summarising?.done]);
}
