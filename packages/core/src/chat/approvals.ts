import type { Approval, Input, Member, Request } from '../state/input.ts';
import { OK, type Outcome, refusal } from '../state/outcome.ts';
import { commit } from './commit.ts';
import type { Live } from './live.ts';

/** Settles a waiting call, unless someone else just has. A call by hand goes back to the inbox with its verdict. */
export async function decide(live: Live, id: string, answer: NonNullable<Approval['answer']>): Promise<boolean> {
  let settled: Approval | undefined;
  await commit(live, (head) => {
    const waiting = head.approvals.find(({ approval }) => approval.id === id);
    const back: Input[] = waiting?.request
      ? [{ ...waiting.request, verdict: answer.allowed ? 'allowed' : 'denied' }]
      : [];
    settled = waiting?.approval;
    return { ...head, approvals: head.approvals.filter((one) => one !== waiting), inbox: [...head.inbox, ...back] };
  });
  if (!settled) return false;
  live.deadlines.get(id)?.();
  live.deadlines.delete(id);
  live.emit({ type: 'approval', approval: { ...settled, answer } });
  if (live.held?.id === id) live.held.decide(answer.allowed);
  return true;
}

export async function denyAll(
  live: Live,
  which: (waiting: { approval: Approval; request?: Request }) => boolean = () => true,
): Promise<void> {
  for (const { approval } of live.head.approvals.filter(which)) await decide(live, approval.id, { allowed: false });
}

/** The reply that was waiting for it will not go on. */
export async function dropHeld(live: Live): Promise<void> {
  await denyAll(live, ({ request }) => !request);
  live.held = undefined;
}

/** Starts a call's wait. When time runs out it is denied, and `wake` lets the chat go on. */
export function awaitAnswer(
  live: Live,
  waiting: { approval: Approval; request?: Request & { id: string } },
  wake: () => Promise<void>,
  also: (head: Live['head']) => Live['head'] = (head) => head,
): Promise<void> {
  const { id } = waiting.approval;
  const { clock, limits } = live.services;
  const expire = (): Promise<void> => decide(live, id, { allowed: false }).then(wake, () => {});
  live.deadlines.set(id, clock.after(limits.approvalSeconds * 1000, expire));
  return commit(live, (head) => ({ ...also(head), approvals: [...head.approvals, waiting] }));
}

export async function answerApproval(live: Live, id: string, by: Member, allowed: boolean): Promise<Outcome> {
  const approval = live.head.approvals.find((waiting) => waiting.approval.id === id)?.approval;
  if (approval && !by.gameMaster && (approval.approver === 'gameMaster' || approval.player !== by.id)) {
    const who =
      approval.approver === 'player' && approval.player !== undefined
        ? 'the player whose turn it is, or a game master,'
        : 'a game master';
    return refusal('not_allowed', `Only ${who} can answer this.`);
  }
  return approval && (await decide(live, id, { allowed, by }))
    ? OK
    : refusal('already_answered', 'That has already been answered.');
}
