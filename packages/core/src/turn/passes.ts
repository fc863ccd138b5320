import { offerForMessage } from '../firing/offer.ts';
import { allParts } from '../firing/parts.ts';
import { describe } from '../firing/read.ts';
import type { View } from '../firing/table.ts';
import type { Layer, Prompt } from '../model/model.ts';
import { inferencePrompt } from '../model/prompt/prompts.ts';
import type { Part } from '../scenario/part.ts';
import { presentPlayers } from '../state/state.ts';
import type { Point } from '../state/task.ts';
import { isTimedFor } from './plan.ts';
import { type Sifted, sift } from './sift.ts';
import { schemaOf } from './toolbox.ts';
import { sourcesOf, type Turn } from './turn.ts';

/** A layer at one timing. `mistake` is what was wrong with the model's last answer for it. */
export type OpenLayer = { name: string; required: boolean; actions: Part[]; offered: Part[]; mistake?: string };

/** The layers that have actions at this timing, in order, with what each is offered now. */
export function layersAt(view: View, point: Point): { layers: OpenLayer[]; sifted: Sifted } {
  const timed = allParts(view).filter((part) => part.kind === 'action' && isTimedFor(part, point));
  const sifted = sift(timed, (part) => offerForMessage(view, part));
  const layers = view.table.scenario.layers.map((layer): OpenLayer => {
    const belongs = (part: Part): boolean => part.layer === layer.name;
    return { ...layer, actions: timed.filter(belongs), offered: sifted.offered.filter(belongs) };
  });
  return { layers: layers.filter(({ actions }) => actions.length > 0), sifted };
}

/** One request that asks of the `asked` layers. The others are listed with nothing on offer, which keeps the schema stable. */
export function passFor(
  turn: Turn,
  view: View,
  point: Point,
  all: OpenLayer[],
  asked: OpenLayer[],
): { prompt: Prompt; layers: Layer[] } {
  const offered = new Set(asked.flatMap((layer) => layer.offered));
  const questions = asked.map(({ name, required, offered: actions, mistake }) => ({
    layer: name,
    required,
    mistake,
    actions: actions.map((part) => ({ name: part.name, description: describe(view, part, part.description) })),
  }));
  const namesPlayers = [...offered].some((part) => part.arguments.some(({ type }) => type === 'player'));
  return {
    prompt: inferencePrompt(sourcesOf(turn), point, questions, namesPlayers ? presentPlayers(view.state) : []),
    layers: all.map(({ name, required, actions }) => ({
      name,
      required,
      actions: actions.map((part) => ({ name: part.name, schema: schemaOf(part), offered: offered.has(part) })),
    })),
  };
}
