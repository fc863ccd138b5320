import type { Layer, Model, Picks, Prompt, ReplyEvent, ReplyPrompt, Scenario } from '#core';
import { fillArguments } from './arguments.ts';
import { type Cue, cueOf, tagged } from './cue.ts';
import { bestMatch } from './overlap.ts';

const SUMMARY_LENGTH = 1500;

const IDLE_LINES = [
  '*considers that.* Go on.',
  '*nods slowly.* I hear you.',
  '*takes a moment.* Is that so?',
  '*looks you over.* And what next?',
];

/**
 * Stands in for a model, offline. It is no language model: it picks the action or tool whose description shares most words
 * with the player's message, and speaks stock lines. `scenario` gives the version in play.
 */
export function understudy(scenario: () => Scenario): Model {
  let replies = 0;
  const namesIn = (cue: Cue): string[] => [...cue.players, ...scenario().roles.map(({ name }) => name)];

  function nextRound(prompt: ReplyPrompt): { text: string; end: ReplyEvent } {
    const [round] = prompt.rounds;
    const end: ReplyEvent = { type: 'end', calls: [] };
    if (round) {
      const [result] = round.results;
      if (result?.failed) return { text: 'That came to nothing.', end };
      // A pill keeps its result folded away, a card has just shown it, and the other displays mean to hide it.
      const quoted = scenario().parts.get(round.calls[0]?.name ?? '')?.display === 'pill' && result?.text !== 'ok';
      return { text: (quoted && result?.text) || 'There you are.', end };
    }
    const cue = cueOf(prompt);
    const offered = prompt.toolbox.tools.filter(({ name }) => prompt.toolbox.offered.includes(name));
    const tool = cue.answered ? undefined : bestMatch(cue.text, offered, namesIn(cue));
    if (!tool) return { text: IDLE_LINES[replies++ % IDLE_LINES.length] ?? '', end };
    const call = { id: `call_${replies++}`, name: tool.name, input: fillArguments(tool.schema, cue) };
    return { text: 'Let me see to that.', end: { type: 'end', calls: [call] } };
  }

  return {
    async *reply(prompt: ReplyPrompt): AsyncIterable<ReplyEvent> {
      const { text, end } = nextRound(prompt);
      yield { type: 'text', delta: text };
      yield end;
    },
    async pick(prompt: Prompt, layers: Layer[]): Promise<Picks> {
      const cue = cueOf(prompt);
      const descriptions = new Map(tagged('action', prompt.tail.situation).map(({ name, text }) => [name, text]));
      const picks = layers.map(({ name, required, actions }) => {
        const offered = actions
          .filter((action) => action.offered)
          .map((action) => ({ ...action, description: descriptions.get(action.name) ?? '' }));
        // An `afterAny` action has had its chance at this message already.
        const fresh = offered.filter(
          (action) => !cue.answered || scenario().parts.get(action.name)?.timing !== 'afterAny',
        );
        const best = bestMatch(cue.text, fresh, namesIn(cue)) ?? (required && offered[0]);
        return [name, best ? { action: best.name, arguments: fillArguments(best.schema, cue) } : undefined];
      });
      return Object.fromEntries(picks);
    },
    async write({ kind, history, tail }: Prompt): Promise<string> {
      const source =
        kind === 'summary' ? history.map(({ text }) => text).join(' ') : tail.situation.split('<narrate>').at(-1);
      return (source ?? '')
        .replace(/<[^>]*>/g, '')
        .trim()
        .slice(-SUMMARY_LENGTH);
    },
  };
}
