import { type ChatStatus, statusOf } from '../state/head.ts';
import { OK, type Outcome, type Refusal, refusal } from '../state/outcome.ts';
import { commit } from './commit.ts';
import { isOrphan, type Live } from './live.ts';

export const ENDED = refusal('ended', 'This scene has ended.');
export const PAUSED = refusal('paused', 'This scene is paused.');

export function orphaned(live: Live): Refusal | undefined {
  if (!isOrphan(live)) return undefined;
  const remedy = 'The scene is kept in case that comes back. To start another, end it.';
  return refusal('paused', `The bot no longer has the scenario "${live.head.scenario}". ${remedy}`);
}

/** Why the chat takes no input now, if it does not. */
export function standstill(live: Live): Refusal | undefined {
  const status = statusOf(live.head);
  return status === 'ended' ? ENDED : (orphaned(live) ?? (status === 'paused' ? PAUSED : undefined));
}

function whyNotResume(live: Live): Refusal | undefined {
  const storyOver = live.head.status === 'playing' && live.head.state.ended;
  return storyOver
    ? refusal('ended', 'The story has reached its end. Undo the last turn, or start a new scene.')
    : orphaned(live);
}

/** Pauses, resumes or ends a chat. Chat time runs only while it is playing. */
export async function setStatus(live: Live, status: ChatStatus): Promise<Outcome> {
  const { head, services } = live;
  if (status === 'paused' && head.status === 'ended') return ENDED;
  const refused = status === 'playing' && whyNotResume(live);
  if (refused) return refused;
  const now = services.clock.now();
  const { startedAt, stoppedAt = now } = head.clock;
  const clock = status === 'playing' ? { startedAt: startedAt + now - stoppedAt } : { startedAt, stoppedAt };
  await commit(live, (latest) => ({ ...latest, status, clock }));
  return OK;
}
