import { type Head, isCut, type TurnRecord } from '../state/head.ts';
import { OK, type Outcome, type Refusal, refusal } from '../state/outcome.ts';
import { returnTo } from './checkpoints.ts';
import { commit } from './commit.ts';
import type { Live } from './live.ts';
import { play } from './play.ts';
import { STOPPED } from './queue.ts';
import { ENDED, orphaned, PAUSED } from './status.ts';
import { postponeOverdue } from './timers.ts';

function stoppedBy({ name }: NonNullable<TurnRecord['external']>): Refusal {
  return refusal('external', `${name} did something outside the chat, which cannot be taken back.`);
}

/** The turn before becomes the newest again, with the state that it left. */
export async function undo(live: Live): Promise<Outcome> {
  const { log, head } = live;
  const { number, external } = head.turn;
  if (head.status === 'ended') return ENDED;
  if (external) return stoppedBy(external);
  const checkpoint = number >= head.undoFrom && (await log.checkpoint('undo', number));
  const [previous] = checkpoint ? await log.turns([number - 1]) : [];
  if (!checkpoint || !previous) return refusal('nothing_to_undo', 'There is nothing more to undo.');
  live.folding.running?.abort.abort();
  const state = await returnTo(live, checkpoint);
  await log.sweep(head);
  await commit(live, (latest) => postponeOverdue(live, { ...latest, state, turn: previous, seq: latest.seq + 1 }));
  await log.sweep(live.head);
  return OK;
}

type Rewound = Pick<Head, 'state' | 'turn'>;

function whereItWasCut({ state, turn }: Head): Rewound {
  return { state, turn: { ...turn, entries: turn.entries.filter(({ kind }) => kind !== 'failure') } };
}

async function whereItsReplyBegan(live: Live): Promise<Rewound | Refusal> {
  const { turn, state } = live.head;
  const checkpoint = turn.replied && (await live.log.checkpoint('retry', turn.number));
  if (!checkpoint) return refusal('nothing_to_retry', 'The last turn has no reply to write again.');
  if (turn.external?.inReply) return stoppedBy(turn.external);
  await live.log.sweep(live.head);
  return {
    // Summaries only cover earlier turns, so a newer one still holds.
    state: { ...(await returnTo(live, checkpoint)), memory: state.memory },
    turn: { ...turn, entries: turn.entries.filter(({ id }) => checkpoint.kept.includes(id)) },
  };
}

async function whyNotRetry(live: Live, cutOnly: boolean): Promise<Refusal | undefined> {
  const { head, services } = live;
  if (head.status !== 'playing') return head.status === 'paused' ? PAUSED : ENDED;
  if (services.stopping) return STOPPED;
  if (cutOnly && !isCut(head)) return refusal('nothing_to_retry', 'That has been dealt with since.');
  const capped = await services.ledger.capped(head.origin.serverId);
  return capped ? refusal('spending_cap', capped) : orphaned(live);
}

export async function retry(live: Live, signal: AbortSignal, cutOnly: boolean): Promise<Outcome> {
  const refused = await whyNotRetry(live, cutOnly);
  if (refused) return refused;
  const from = isCut(live.head) ? whereItWasCut(live.head) : await whereItsReplyBegan(live);
  if ('ok' in from) return from;
  await commit(live, (latest) => ({ ...latest, ...from, seq: latest.seq + 1 }));
  return play(live, signal);
}
