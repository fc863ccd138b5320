import { isDeepStrictEqual } from 'node:util';
import type { Answer, Task, TaskOf } from '../state/task.ts';
import { infer } from './inference.ts';
import { layersAt, type OpenLayer } from './passes.ts';
import { offeredNames, traceOffer } from './sift.ts';
import { freshId, type Turn, viewOf } from './turn.ts';

/** An answer holds for as long as its layer is offered the same actions. */
function answerFor(layer: OpenLayer, answers: Answer[]): Answer | undefined {
  const offered = offeredNames(layer);
  return answers.findLast((answer) => answer.layer === layer.name && isDeepStrictEqual(answer.offered, offered));
}

/** Goes through the layers in order. After each pick has fired, the task comes back for the rest. */
export async function actions(turn: Turn, task: TaskOf<'actions'>): Promise<Task[]> {
  const { point, cue, decided } = task;
  const { layers, sifted } = layersAt(viewOf(turn, cue), point);
  const open = layers.filter(({ name, offered }) => offered.length > 0 && !decided.includes(name));
  const answers = [...task.answers];
  const unanswered = open.filter((layer) => !answerFor(layer, answers));
  if (decided.length === 0 || unanswered.length > 0) traceOffer(turn, { of: 'actions', timing: point }, sifted);

  for (const layer of open) {
    // The model is asked no sooner than it must be, since a pick before this one may change the offer again.
    if (layer === unanswered[0]) answers.push(...(await infer(turn, task, layers, unanswered)));
    const pick = answerFor(layer, answers)?.pick;
    if (!pick) continue;
    const order = turn.table.scenario.names.layers;
    return [
      { do: 'fire', id: freshId(turn), ...pick, source: 'inference', cue, depth: 0 },
      { ...task, decided: order.slice(0, order.indexOf(layer.name) + 1), answers },
    ];
  }
  return [];
}
