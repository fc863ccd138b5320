import { notYet } from '../firing/after.ts';
import { offerForMessage } from '../firing/offer.ts';
import type { Task, TaskOf } from '../state/task.ts';
import { isTimedFor } from './plan.ts';
import { freshId, sift, type Turn, traceOffer, viewOf } from './turn.ts';

/** The events that are offered at the start of a timing fire in list order, each checked again first. */
export function events(turn: Turn, { point, cue }: TaskOf<'events'>): Task[] {
  const view = viewOf(turn, cue);
  const timed = [...turn.table.scenario.parts.values()].filter(
    (part) => part.kind === 'event' && isTimedFor(part, point),
  );
  const sifted = sift(timed, (part) => {
    const verdict = offerForMessage(view, part);
    return (verdict.offered && notYet(view, part)) || verdict;
  });
  traceOffer(turn, { of: 'events', timing: point }, sifted);
  return sifted.offered.map(({ name }) => ({
    do: 'fire',
    id: freshId(turn),
    name,
    arguments: {},
    source: 'trigger',
    cue,
    depth: 0,
    scheduled: true,
  }));
}
