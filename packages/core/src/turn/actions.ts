import { isDeepStrictEqual } from 'node:util';
import { hasCode, messageOf } from '../errors.ts';
import type { View } from '../firing/table.ts';
import type { Forecast } from '../model/early.ts';
import type { Picks } from '../model/model.ts';
import { own } from '../rules/json.ts';
import { fold } from '../rules/words.ts';
import { readArguments } from '../scenario/read-arguments.ts';
import { chooseSpeaker } from '../state/speaker.ts';
import { presentPlayers } from '../state/state.ts';
import type { Answer, Task, TaskOf } from '../state/task.ts';
import { layersAt, type OpenLayer, passFor } from './passes.ts';
import { firstPrompt } from './reply-prompt.ts';
import { freshId, noteProblem, type Turn, traceOffer, viewOf } from './turn.ts';

const TRIES = 2;

function offeredNames({ offered }: OpenLayer): string[] {
  return offered.map(({ name }) => name);
}

/** What would be asked next if this pass picked nothing. */
function forecast(turn: Turn, { point, cue }: TaskOf<'actions'>): Forecast | undefined {
  const { state, table } = turn;
  const next = state.agenda[1];
  if (point === 'beforeCharacter' && next?.do === 'reply') return { reply: firstPrompt(turn, cue).prompt };
  if (point !== 'afterUser' || next?.do !== 'answer' || !state.progress.replyOwed) return undefined;
  const speaker = chooseSpeaker(table.scenario, state, viewOf(turn, next.cue).message);
  if (!speaker) return undefined;
  const view = viewOf(turn, { ...next.cue, role: speaker.key });
  const { layers } = layersAt(view, 'beforeCharacter');
  const asked = layers.filter(({ offered }) => offered.length > 0);
  return {
    reply: firstPrompt(turn, view.cue).prompt,
    pick: asked.length > 0 ? passFor(turn, view, 'beforeCharacter', layers, asked) : undefined,
  };
}

/** The pick, or none, or a sentence on what is wrong with it. */
function readPick(view: View, layer: OpenLayer, said: Picks[string]): Answer['pick'] | string {
  const wanted = fold(String(said?.action ?? '').trim());
  const part = layer.offered.find(({ name }) => name === wanted);
  if (!part && (wanted === '' || wanted === 'none'))
    return layer.required ? 'This layer is required, so pick one of its actions.' : undefined;
  if (!part) return `"${wanted.slice(0, 64)}" is not on offer.`;
  const args = readArguments(part.arguments, said?.arguments, presentPlayers(view.state));
  return typeof args === 'string' ? `${part.name}: ${args}` : { name: part.name, arguments: args.given };
}

/** One request for all the layers. Those with a bad answer are asked once more, and then count as none. */
async function ask(
  turn: Turn,
  task: TaskOf<'actions'>,
  view: View,
  all: OpenLayer[],
  stale: OpenLayer[],
): Promise<Answer[]> {
  const answers = new Map(
    stale.map((layer): [string, Answer] => [layer.name, { layer: layer.name, offered: offeredNames(layer) }]),
  );
  let asked = stale;
  try {
    for (let tries = 0; tries < TRIES && asked.length > 0; tries++) {
      const { prompt, layers } = passFor(turn, view, task.point, all, asked);
      const [picks] = await Promise.all([
        turn.model.pick(prompt, layers, turn.signal),
        turn.model.expect(() => forecast(turn, task)),
      ]);
      asked = asked.flatMap((layer) => {
        const pick = readPick(view, layer, own(picks, layer.name));
        if (typeof pick === 'string') {
          turn.host.trace({ type: 'pick', layer: layer.name, rejected: pick });
          return { ...layer, mistake: pick };
        }
        turn.host.trace({ type: 'pick', layer: layer.name, action: pick?.name, arguments: pick?.arguments });
        answers.set(layer.name, { layer: layer.name, offered: offeredNames(layer), pick });
        return [];
      });
    }
  } catch (error) {
    if (turn.signal.aborted || hasCode(error, 'store_failed')) throw error;
    if (hasCode(error, 'spending_cap')) turn.host.tellCap(error.message);
    else noteProblem(turn, 'inference_failed', `No action was picked at ${task.point}: ${messageOf(error)}`);
  }
  return [...answers.values()];
}

/** Goes through the layers in order. After each pick has fired, the task comes back for the rest. */
export async function actions(turn: Turn, task: TaskOf<'actions'>): Promise<Task[]> {
  const view = viewOf(turn, task.cue);
  const { layers, sifted } = layersAt(view, task.point);
  const open = layers.filter(({ name, offered }) => offered.length > 0 && !task.decided.includes(name));
  let { answers } = task;
  const answerFor = (layer: OpenLayer): Answer | undefined =>
    answers.findLast((answer) => answer.layer === layer.name && isDeepStrictEqual(answer.offered, offeredNames(layer)));
  if (task.decided.length === 0 || !open.every(answerFor))
    traceOffer(turn, { of: 'actions', timing: task.point }, sifted);

  for (const [index, layer] of open.entries()) {
    if (!answerFor(layer))
      answers = [
        ...answers,
        ...(await ask(
          turn,
          task,
          view,
          layers,
          open.slice(index).filter((later) => !answerFor(later)),
        )),
      ];
    const pick = answerFor(layer)?.pick;
    if (!pick) continue;
    const order = turn.table.scenario.layers.map(({ name }) => name);
    const decided = order.slice(0, order.indexOf(layer.name) + 1);
    return [
      { do: 'fire', id: freshId(turn), ...pick, source: 'inference', cue: task.cue, depth: 0 },
      { ...task, decided, answers },
    ];
  }
  return [];
}
