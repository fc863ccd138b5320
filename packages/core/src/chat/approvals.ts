import { once } from 'node:events';
import { approvalsOf, type Head, type WaitingCall } from '../state/head.ts';
import type { Approval, Input, Member } from '../state/input.ts';
import { OK, type Outcome, refusal } from '../state/outcome.ts';
import { commit } from './commit.ts';
import type { Live } from './live.ts';

type Which = (waiting: WaitingCall) => boolean;
type Answer = NonNullable<Approval['answer']>;

const NO: Answer = { allowed: false };
const ANSWERED = refusal('already_answered', 'That has already been answered.');

/** Ends the wait of some calls, and says whether there were any. `back` gives the inputs that each one becomes. */
async function conclude(
  live: Live,
  which: Which,
  answer: Answer,
  back: (call: WaitingCall) => Input[],
): Promise<boolean> {
  if (!live.head.approvals.some(which)) return false;
  const before = await commit(live, (head) => ({
    ...head,
    approvals: head.approvals.filter((waiting) => !which(waiting)),
    inbox: [...head.inbox, ...head.approvals.filter(which).flatMap(back)],
  }));
  const { deadlines, held } = live.waits;
  const concluded = before.approvals.filter(which);
  for (const { approval } of concluded) {
    deadlines.get(approval.id)?.();
    deadlines.delete(approval.id);
    live.emit({ type: 'approval', approval: { ...approval, answer } });
    if (held?.id === approval.id) held.decide(answer.allowed);
  }
  return concluded.length > 0;
}

/** A call by hand goes back to the inbox with its verdict. */
function decide(live: Live, which: Which, answer: Answer): Promise<boolean> {
  const verdict = answer.allowed ? 'allowed' : 'denied';
  return conclude(live, which, answer, ({ request }) => (request ? [{ ...request, verdict }] : []));
}

function named(id: string): Which {
  return ({ approval }) => approval.id === id;
}

export async function denyAll(live: Live): Promise<void> {
  await decide(live, () => true, NO);
}

/** Takes calls back as if they had never been made. */
export async function withdraw(live: Live, which: Which): Promise<void> {
  await conclude(live, which, NO, () => []);
}

/** The reply that was waiting for it will not go on. */
export async function dropHeld(live: Live): Promise<void> {
  await withdraw(live, ({ request }) => !request);
  live.waits.held = undefined;
}

/** Starts a call's wait. It is denied when time runs out, or if the engine is stopping, when the chat is next loaded. */
export async function awaitAnswer(live: Live, waiting: WaitingCall, also?: (head: Head) => Head): Promise<void> {
  const { id } = waiting.approval;
  const { clock, limits, stopping } = live.services;
  const expire = (): Promise<void> =>
    decide(live, named(id), NO).then(
      () => live.queue.wake(),
      () => {},
    );
  if (!stopping && !live.broken) live.waits.deadlines.set(id, clock.after(limits.approvalSeconds * 1000, expire));
  await commit(live, (head) => ({ ...(also?.(head) ?? head), approvals: [...head.approvals, waiting] }));
}

/** The verdict on the call that holds the reply. It outlives an interruption, but not a restart. */
export async function hold(live: Live, approval: Approval, asked: boolean, signal: AbortSignal): Promise<boolean> {
  const { waits, services, queue } = live;
  if (!asked) {
    let decide: (allowed: boolean) => void = () => {};
    const verdict = new Promise<boolean>((resolve) => {
      decide = resolve;
    });
    waits.held = { id: approval.id, verdict, decide };
    if (!services.stopping) await awaitAnswer(live, { approval });
  }
  if (waits.held?.id !== approval.id) return false;
  if (services.stopping) queue.interrupt();
  signal.throwIfAborted();
  const allowed = await Promise.race([waits.held.verdict, once(signal, 'abort').then(() => false)]);
  signal.throwIfAborted();
  waits.held = undefined;
  return allowed;
}

export async function answerApproval(live: Live, id: string, by: Member, allowed: boolean): Promise<Outcome> {
  const approval = approvalsOf(live.head).find((waiting) => waiting.id === id);
  if (!approval) return ANSWERED;
  const player = approval.approver === 'player' ? approval.player : undefined;
  if (!by.gameMaster && player !== by.id) {
    const who = player === undefined ? 'a game master' : 'the player whose turn it is, or a game master,';
    return refusal('not_allowed', `Only ${who} can answer this.`);
  }
  const decided = await decide(live, named(id), { allowed, by });
  void live.queue.wake();
  return decided ? OK : ANSWERED;
}
