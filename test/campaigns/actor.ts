import { once } from 'node:events';
import { type Model, type ModelRequest, type Prompt, StageflagError } from '#core';

type Kind = Prompt['kind'];

/** All that a request shows the model. */
export function textOf(prompt: Prompt): string {
  return JSON.stringify(prompt);
}

function lastSaid({ history }: Prompt): string {
  const line = history.findLast(({ text }) => text.startsWith('<player'));
  return /<player[^>]*>(.*)<\/player>/s.exec(line?.text ?? '')?.[1] ?? '';
}

/**
 * A model whose answers depend on the prompt alone. It picks the actions and calls the tools that the last message
 * names, and repeats that message. A summary keeps every word in capitals.
 */
export function actor({ dollars = 0, keep = true } = {}) {
  const prompts: Prompt[] = [];
  const failing = new Set<Kind>();
  const gates = new Map<Kind, { open: Promise<void>; arrive(): void }>();

  async function attend(prompt: Prompt, { signal, spend }: ModelRequest): Promise<void> {
    if (keep) prompts.push(prompt);
    spend({ input: 1, output: 1, cacheRead: 0, cacheWrite: 0, dollars });
    const gate = gates.get(prompt.kind);
    gate?.arrive();
    if (gate && !signal.aborted) await Promise.race([gate.open, once(signal, 'abort')]);
    signal.throwIfAborted();
    if (failing.has(prompt.kind)) throw new StageflagError('model_busy', 'The model is busy.');
  }

  const model: Model = {
    async *reply(prompt, request) {
      const said = lastSaid(prompt);
      const [round] = prompt.rounds;
      yield { type: 'text', delta: round ? `It came to ${round.results[0]?.text}.` : `You said, ${said}. ` };
      await attend(prompt, request);
      const goesOn = round || prompt.tail.direction.includes('cut short');
      const wanted = goesOn ? [] : prompt.toolbox.offered.filter((name) => said.split(' ').includes(name));
      const input = (name: string) => (['remember', 'pay'].includes(name) ? { fact: said.split(' ').at(-1) } : {});
      yield { type: 'end', calls: wanted.map((name) => ({ id: name, name, input: input(name) })) };
    },
    async pick(prompt, layers, request) {
      await attend(prompt, request);
      const words = lastSaid(prompt).split(' ');
      const picks = layers.map(({ name, actions }) => {
        const action = actions.find((one) => one.offered && words.includes(one.name))?.name;
        return [name, action && { action, arguments: {} }];
      });
      return Object.fromEntries(picks);
    },
    async write(prompt, request) {
      await attend(prompt, request);
      const capitals = new Set(JSON.stringify(prompt.history).match(/[A-Z][A-Z-]{4,}/g));
      return prompt.kind === 'summary' ? `So far ${[...capitals].join(' ')}.` : 'Thunder rolls.';
    },
  };

  return {
    model,
    prompts,
    failing,
    asked: (kind: Kind) => prompts.filter((prompt) => prompt.kind === kind),
    /** Holds requests of one kind until `release`. `reached` resolves when the first has come. */
    hold(kind: Kind) {
      let [arrive, open] = [() => {}, () => {}];
      const reached = new Promise<void>((resolve) => {
        arrive = resolve;
      });
      const opened = new Promise<void>((resolve) => {
        open = resolve;
      });
      gates.set(kind, { open: opened, arrive });
      const release = () => {
        gates.delete(kind);
        open();
      };
      return { reached, release };
    },
  };
}
