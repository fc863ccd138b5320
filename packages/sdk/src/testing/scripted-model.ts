import type { Layer, Model, Picks, Prompt, ReplyEvent, ReplyPrompt } from '#core';

/** An action that the model picks, or a tool that it calls. Make one with `call`. */
export type ScriptedCall = { name: string; arguments: Record<string, unknown> };

/**
 * A pick with arguments, or a tool call in a reply.
 * @example { reply: ['Here goes.', call('roll_dice', { sides: 20 }), 'There.'] }
 */
export function call(name: string, args: Record<string, unknown> = {}): ScriptedCall {
  return { name, arguments: args };
}

/** The model's side of one turn. */
export type Lines = {
  /** The actions that it picks, wherever their layers are asked. A pick whose layer is never asked throws. */
  picks?: readonly (string | ScriptedCall)[];
  /** The first reply: text, with tool calls in their places. Default, and for any further reply, `'Okay.'`. */
  reply?: string | readonly (string | ScriptedCall)[];
  /** What it narrates for a story. */
  story?: string;
};

type Round = { text: string; calls: ScriptedCall[] };

/** Lines as they are being played. */
export type Playing = { picks: ScriptedCall[]; unasked: Set<string>; rounds: Round[]; begun: boolean; story: string };

const SUMMARY_LENGTH = 1500;

export function toPlay({ picks = [], reply = 'Okay.', story = 'Something happens.' }: Lines): Playing {
  const rounds: Round[] = [];
  for (const item of [reply].flat()) {
    let round = rounds.at(-1);
    if (!round || (typeof item === 'string' && round.calls.length > 0)) {
      round = { text: '', calls: [] };
      rounds.push(round);
    }
    if (typeof item === 'string') round.text += item;
    else round.calls.push(item);
  }
  const calls = picks.map((pick) => (typeof pick === 'string' ? call(pick) : pick));
  return { picks: calls, unasked: new Set(calls.map(({ name }) => name)), rounds, begun: false, story };
}

function pickFor({ picks, unasked }: Playing, { actions }: Layer): Picks[string] {
  const offered = actions.filter((action) => action.offered).map(({ name }) => name);
  const fitting = offered.length > 0 ? picks.filter((pick) => actions.some(({ name }) => name === pick.name)) : [];
  for (const { name } of fitting) unasked.delete(name);
  const pick = fitting.find(({ name }) => offered.includes(name)) ?? fitting[0];
  return pick && { action: pick.name, arguments: pick.arguments };
}

/** A model that says what `current` gives it. Its summaries repeat the end of what they cover. */
export function scriptedModel(current: () => Playing): Model {
  return {
    async *reply({ rounds }: ReplyPrompt): AsyncIterable<ReplyEvent> {
      const playing = current();
      if (rounds.length === 0 && playing.begun) playing.rounds = toPlay({}).rounds;
      playing.begun = true;
      const { text = '', calls = [] } = playing.rounds.shift() ?? {};
      yield { type: 'text', delta: text };
      yield {
        type: 'end',
        calls: calls.map(({ name, arguments: input }, index) => ({
          id: `call_${rounds.length}_${index}`,
          name,
          input,
        })),
      };
    },
    pick: async (_, layers) => Object.fromEntries(layers.map((layer) => [layer.name, pickFor(current(), layer)])),
    async write({ kind, history }: Prompt): Promise<string> {
      if (kind === 'story') return current().story;
      return history
        .map(({ text }) => text.replace(/<[^<>]*>/g, ''))
        .join(' ')
        .slice(-SUMMARY_LENGTH);
    },
  };
}
