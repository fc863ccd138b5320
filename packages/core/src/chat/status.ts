import { type ChatStatus, isSilentlyCut } from '../state/head.ts';
import { OK, type Outcome, refusal } from '../state/outcome.ts';
import { commit } from './commit.ts';
import type { Live } from './live.ts';
import { ENDED } from './queue.ts';

/** Pauses, resumes or ends a chat. Chat time runs only while it is playing. */
export async function setStatus(live: Live, status: ChatStatus): Promise<Outcome> {
  const { head, services } = live;
  if (status === 'paused' && head.status === 'ended') return ENDED;
  if (status === 'playing' && head.status === 'playing' && head.state.ended) {
    return refusal('ended', 'The story has reached its end. Undo the last turn, or start a new scene.');
  }
  const now = services.clock.now();
  const { startedAt, stoppedAt = now } = head.clock;
  const clock = status === 'playing' ? { startedAt: startedAt + now - stoppedAt } : { startedAt, stoppedAt };
  await commit(live, (latest) => ({ ...latest, status, clock }));
  if (isSilentlyCut(live.head)) live.suspended ??= [];
  return OK;
}
