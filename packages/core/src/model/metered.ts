import type { Layer, Model, ModelRequest, Picks, Prompt, ReplyEvent, ReplyPrompt, Usage } from './model.ts';
import { addRequest, NO_USAGE } from './usage.ts';

/** A model as one chat uses it, with the accounting done. */
export interface MeteredModel {
  reply(prompt: ReplyPrompt, signal: AbortSignal): AsyncIterable<ReplyEvent>;
  pick(prompt: Prompt, layers: Layer[], signal: AbortSignal): Promise<Picks>;
  write(prompt: Prompt, signal: AbortSignal): Promise<string>;
}

export type Meter = {
  /** Waits for a free place, and returns the way to give it back. Throws if a spending cap has been reached. */
  admit(signal: AbortSignal): Promise<() => void>;
  spend(usage: Usage): void;
  finish(prompt: Prompt, ms: number, usage: Usage): void;
};

export function metered(model: Model, meter: Meter): MeteredModel {
  async function begin(prompt: Prompt, signal: AbortSignal): Promise<ModelRequest & { end(): void }> {
    const release = await meter.admit(signal);
    const started = performance.now();
    let used = NO_USAGE;
    return {
      signal,
      spend(usage: Usage): void {
        used = addRequest(used, usage);
        meter.spend(usage);
      },
      end(): void {
        release();
        meter.finish(prompt, performance.now() - started, used);
      },
    };
  }

  async function once<Result>(
    prompt: Prompt,
    signal: AbortSignal,
    ask: (request: ModelRequest) => Promise<Result>,
  ): Promise<Result> {
    const request = await begin(prompt, signal);
    try {
      return await ask(request);
    } finally {
      request.end();
    }
  }

  return {
    async *reply(prompt: ReplyPrompt, signal: AbortSignal): AsyncIterable<ReplyEvent> {
      const request = await begin(prompt, signal);
      try {
        yield* model.reply(prompt, request);
      } finally {
        request.end();
      }
    },
    pick: (prompt, layers, signal) => once(prompt, signal, (request) => model.pick(prompt, layers, request)),
    write: (prompt, signal) => once(prompt, signal, (request) => model.write(prompt, request)),
  };
}
