import { hasCode, messageOf } from '../errors.ts';
import type { View } from '../firing/table.ts';
import type { Picks } from '../model/model.ts';
import { own } from '../rules/json.ts';
import { fold } from '../rules/words.ts';
import { readArguments } from '../scenario/read-arguments.ts';
import { presentPlayers } from '../state/state.ts';
import type { Answer, TaskOf } from '../state/task.ts';
import { forecast } from './forecast.ts';
import { type OpenLayer, passFor } from './passes.ts';
import { offeredNames } from './sift.ts';
import { noteProblem, saveBeforeWaiting, type Turn, viewOf } from './turn.ts';

const TRIES = 2;

/** The pick, or none, or a sentence on what is wrong with it. */
function readPick(view: View, layer: OpenLayer, said: Picks[string]): Answer['pick'] | string {
  const wanted = fold(String(said?.action ?? '').trim());
  const part = layer.offered.find(({ name }) => name === wanted);
  if (part) {
    const args = readArguments(part.arguments, said?.arguments, presentPlayers(view.state));
    return typeof args === 'string' ? `${part.name}: ${args}` : { name: part.name, arguments: args.given };
  }
  if (wanted !== '' && wanted !== 'none') return `"${wanted.slice(0, 64)}" is not on offer.`;
  return layer.required ? 'This layer is required, so pick one of its actions.' : undefined;
}

/**
 * Asks of the `wanted` layers, out of `all` at this timing, in one request. Those with a bad answer are asked once
 * more, and then count as none, as they do if the model fails.
 */
export async function infer(
  turn: Turn,
  task: TaskOf<'actions'>,
  all: OpenLayer[],
  wanted: OpenLayer[],
): Promise<Answer[]> {
  await saveBeforeWaiting(turn);
  const view = viewOf(turn, task.cue);
  const picked = new Map<string, Answer['pick']>();

  /** Returns the layers to ask again. */
  async function ask(asked: OpenLayer[]): Promise<OpenLayer[]> {
    const { prompt, layers } = passFor(turn, view, task.point, all, asked);
    const picking = turn.model.pick(prompt, layers, turn.signal);
    turn.model.expect(() => forecast(turn, task));
    const picks = await picking;
    return asked.flatMap((layer) => {
      const pick = readPick(view, layer, own(picks, layer.name));
      if (typeof pick === 'string') {
        turn.host.trace({ type: 'pick', layer: layer.name, rejected: pick });
        return { ...layer, mistake: pick };
      }
      turn.host.trace({ type: 'pick', layer: layer.name, action: pick?.name, arguments: pick?.arguments });
      picked.set(layer.name, pick);
      return [];
    });
  }

  try {
    let unanswered = wanted;
    for (let tries = 0; tries < TRIES && unanswered.length > 0; tries++) unanswered = await ask(unanswered);
  } catch (error) {
    if (turn.signal.aborted || hasCode(error, 'store_failed')) throw error;
    if (hasCode(error, 'spending_cap')) turn.host.tellCap(error.message);
    else noteProblem(turn, 'inference_failed', `No action was picked at ${task.point}: ${messageOf(error)}`);
  }
  return wanted.map((layer) => ({ layer: layer.name, offered: offeredNames(layer), pick: picked.get(layer.name) }));
}
