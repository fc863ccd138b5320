import { offerOnSchedule } from '../firing/offer.ts';
import type { Task, TaskOf } from '../state/task.ts';
import { fireOnSchedule, isTimedFor } from './plan.ts';
import { sift, traceOffer } from './sift.ts';
import { type Turn, viewOf } from './turn.ts';

/** The events that are offered at the start of a timing fire in list order, each checked again first. */
export function events(turn: Turn, { point, cue }: TaskOf<'events'>): Task[] {
  const view = viewOf(turn, cue);
  const declared = [...turn.table.scenario.parts.values()];
  const timed = declared.filter((part) => part.kind === 'event' && isTimedFor(part, point));
  const sifted = sift(timed, (part) => offerOnSchedule(view, part));
  traceOffer(turn, { of: 'events', timing: point }, sifted);
  return sifted.offered.map(({ name }) => fireOnSchedule(name, 'trigger', cue, turn.record.number));
}
