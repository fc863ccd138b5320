import { randomUUID } from 'node:crypto';
import type { Layer, Model, ModelRequest, Picks, Prompt, ReplyEvent, ReplyPrompt, Schema } from '#core';

/** An action to pick or a tool to call. */
export type Choice = { name: string; schema: Schema };

/** A request to the model, put to the author. */
export type Question = { id: string; role?: string } & (
  | { kind: 'inference'; layers: { name: string; required: boolean; actions: Choice[] }[] }
  | { kind: 'reply'; tools: Choice[]; results: string[] }
  | { kind: 'story'; brief: string }
);

export type Answer = { text?: string; call?: { name: string; input: unknown }; picks?: Picks };

export type Hand = {
  /** The given model, except while the author has taken over. Summaries are always left to it. */
  model: Model;
  isOn(): boolean;
  /** Switching off hands any open question back to the model. */
  turn(on: boolean): void;
  question(): Question | undefined;
  answer(id: string, answer: Answer): void;
};

/** Lets the author play the model's side. */
export function byHand(model: Model, changed: () => void): Hand {
  const open = new Map<string, { question: Question; settle: (answer?: Answer) => void }>();
  let on = false;

  async function ask(question: Question, { signal }: ModelRequest): Promise<Answer | undefined> {
    if (!on) return undefined;
    signal.throwIfAborted();
    try {
      return await new Promise((settle, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason), { once: true });
        open.set(question.id, { question, settle });
        changed();
      });
    } finally {
      open.delete(question.id);
      changed();
    }
  }

  async function* reply(prompt: ReplyPrompt, request: ModelRequest): AsyncIterable<ReplyEvent> {
    const last = prompt.rounds.at(-1);
    const { tools, offered } = last?.toolbox ?? prompt.toolbox;
    const id = randomUUID();
    const results = last?.results.map(({ text }) => text) ?? [];
    const answer = await ask(
      { id, kind: 'reply', role: prompt.role, tools: tools.filter(({ name }) => offered.includes(name)), results },
      request,
    );
    if (!answer) return yield* model.reply(prompt, request);
    if (answer.text) yield { type: 'text', delta: answer.text };
    yield { type: 'end', calls: answer.call ? [{ id, ...answer.call }] : [] };
  }

  async function pick(prompt: Prompt, all: Layer[], request: ModelRequest): Promise<Picks> {
    const layers = all
      .map((layer) => ({ ...layer, actions: layer.actions.filter(({ offered }) => offered) }))
      .filter(({ actions }) => actions.length > 0);
    const answer = await ask({ id: randomUUID(), kind: 'inference', layers }, request);
    return answer ? (answer.picks ?? {}) : model.pick(prompt, all, request);
  }

  async function write(prompt: Prompt, request: ModelRequest): Promise<string> {
    const brief = `${prompt.tail.situation}\n${prompt.tail.direction}`.trim();
    const answer = prompt.kind === 'story' && (await ask({ id: randomUUID(), kind: 'story', brief }, request));
    return answer ? (answer.text ?? '') : model.write(prompt, request);
  }

  return {
    model: { reply, pick, write },
    isOn: () => on,
    turn(wanted: boolean): void {
      on = wanted;
      if (!on) for (const { settle } of open.values()) settle();
      changed();
    },
    question: () => [...open.values()][0]?.question,
    answer: (id, answer) => open.get(id)?.settle(answer),
  };
}
