import { type Head, isCut, type TurnRecord } from '../state/head.ts';
import { OK, type Outcome, refusal } from '../state/outcome.ts';
import { reconcile } from '../state/variables.ts';
import { messageIds } from '../store/chat-log.ts';
import { dropHeld } from './approvals.ts';
import { commit } from './commit.ts';
import { PAUSED } from './inbox.ts';
import type { Live } from './live.ts';
import { play } from './play.ts';
import { ENDED } from './queue.ts';
import { summariseIfDue } from './summarise.ts';
import { postponeOverdue } from './timers.ts';

function stoppedBy({ name }: NonNullable<TurnRecord['external']>): Outcome {
  return refusal('external', `${name} did something outside the chat, which cannot be taken back.`);
}

/** The turn before becomes the newest again, with the state that it left. */
export async function undo(live: Live): Promise<Outcome> {
  const { log, head, table } = live;
  const { number, external } = head.turn;
  if (head.status === 'ended') return ENDED;
  if (external) return stoppedBy(external);
  const checkpoint = number >= head.undoFrom && (await log.checkpoint('undo', number));
  const [previous] = checkpoint ? await log.turns([number - 1]) : [];
  if (!checkpoint || !previous) return refusal('nothing_to_undo', 'There is nothing more to undo.');
  live.summarising?.abort.abort();
  await dropHeld(live);
  const state = reconcile(checkpoint.state, table.scenario);
  await commit(live, (latest) => postponeOverdue(live, { ...latest, state, turn: previous, seq: latest.seq + 1 }));
  // If the undone turn was suspended, there is nothing left of it to resume.
  live.suspended &&= isCut(live.head) ? undefined : live.suspended;
  await log.remove({
    turns: [number - 1, number],
    checkpoints: [number, number + 1],
    messages: messageIds(head.turn),
    trace: true,
  });
  return OK;
}

/** The head with the newest turn back where its reply began, or the reason that it cannot go there. */
async function rewindReply({ log, head, table }: Live): Promise<Pick<Head, 'state' | 'turn'> | Outcome> {
  const { turn } = head;
  const checkpoint = turn.replied && (await log.checkpoint('retry', turn.number));
  if (!checkpoint) return refusal('nothing_to_retry', 'The last turn has no reply to write again.');
  if (turn.external?.inReply) return stoppedBy(turn.external);
  // Summaries only cover earlier turns, so a newer one still holds.
  const state = { ...reconcile(checkpoint.state, table.scenario), memory: head.state.memory };
  return { state, turn: { ...turn, entries: turn.entries.filter(({ id }) => checkpoint.entries.includes(id)) } };
}

export async function retry(live: Live, cutOnly: boolean): Promise<Outcome> {
  const { head } = live;
  if (head.status !== 'playing') return head.status === 'paused' ? PAUSED : ENDED;
  if (cutOnly && !isCut(head)) return refusal('nothing_to_retry', 'That has been dealt with since.');
  const resumed = {
    state: head.state,
    turn: { ...head.turn, entries: head.turn.entries.filter(({ kind }) => kind !== 'failure') },
  };
  const from = isCut(head) ? resumed : await rewindReply(live);
  if ('ok' in from) return from;
  const capped = await live.services.ledger.capped(head.origin.serverId);
  if (capped) return refusal('spending_cap', capped);
  await Promise.all([
    commit(live, (latest) => ({ ...latest, ...from, seq: latest.seq + 1 })),
    live.log.remove({ trace: from !== resumed }),
  ]);
  const outcome = await play(live);
  await summariseIfDue(live);
  return outcome;
}
