import { Readable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import type { MeteredModel } from './metered.ts';
import type { Layer, Picks, Prompt, ReplyEvent, ReplyPrompt } from './model.ts';

/** The requests that will follow, if the pass that is running changes nothing. */
export type Forecast = { reply: ReplyPrompt; pick?: { prompt: Prompt; layers: Layer[] } };

/** Whether each of a chat's latest forecasts came true, oldest first. */
export type Hindsight = boolean[];

export interface EarlyModel extends MeteredModel {
  /** Starts the forecast's requests. Their answers are used only if the very same requests are then made. */
  expect(forecast: () => Forecast | undefined): void;
  /** Aborts what was started and never asked for. */
  discard(): void;
}

const REMEMBERED = 8;

/** `answer` is missing for a guess that is only being scored. */
type Guess<Answer> = { request: unknown; answer?: Answer; abort: AbortController };

/** Reads the stream to its end, whether or not anyone is listening yet. */
function buffer(events: AsyncIterable<ReplyEvent>): AsyncIterable<ReplyEvent> {
  const queue = new Readable({ objectMode: true, read: (): void => {} });
  const filled = (async (): Promise<void> => {
    try {
      for await (const event of events) queue.push(event);
    } finally {
      queue.push(null);
    }
  })();
  filled.catch(() => {});
  return (async function* (): AsyncIterable<ReplyEvent> {
    yield* queue;
    await filled;
  })();
}

/**
 * One turn's model, which can start a reply while the passes before it still run. A wrong guess costs a request, so
 * while most are wrong, or `worthwhile` says no, guesses are only scored.
 */
export function early(
  model: MeteredModel,
  hindsight: Hindsight,
  worthwhile: (prompt: ReplyPrompt) => boolean,
): EarlyModel {
  let reply: Guess<AsyncIterable<ReplyEvent>> | undefined;
  let pick: Guess<Promise<Picks>> | undefined;

  function guess<Answer>(request: unknown, start: false | ((signal: AbortSignal) => Answer)): Guess<Answer> {
    const abort = new AbortController();
    return { request, abort, answer: start ? start(abort.signal) : undefined };
  }

  function score(hit: boolean): void {
    if (hindsight.push(hit) > REMEMBERED) hindsight.shift();
  }

  /** Hands a right guess over to the caller's signal, and aborts a wrong one. */
  function settle({ request, abort }: Guess<unknown>, asked: unknown, signal: AbortSignal): boolean {
    const hit = !signal.aborted && isDeepStrictEqual(request, asked);
    if (hit) signal.addEventListener('abort', () => abort.abort(signal.reason), { once: true });
    else abort.abort();
    return hit;
  }

  function dropReply(): void {
    if (reply) score(false);
    reply?.abort.abort();
    reply = undefined;
  }

  return {
    write: model.write,
    expect(forecast: () => Forecast | undefined): void {
      const next = forecast();
      if (!next || isDeepStrictEqual(reply?.request, next.reply)) return;
      dropReply();
      const go = hindsight.filter((hit) => !hit).length <= REMEMBERED / 2 && worthwhile(next.reply);
      reply = guess(next.reply, go && ((signal) => buffer(model.reply(next.reply, signal))));
      const asked = next.pick;
      if (!go || !asked || pick) return;
      pick = guess(asked, (signal) => model.pick(asked.prompt, asked.layers, signal));
      pick.answer?.catch(() => {});
    },
    pick(prompt: Prompt, layers: Layer[], signal: AbortSignal): Promise<Picks> {
      const guessed = pick;
      pick = undefined;
      return (
        (guessed && settle(guessed, { prompt, layers }, signal) && guessed.answer) || model.pick(prompt, layers, signal)
      );
    },
    reply(prompt: ReplyPrompt, signal: AbortSignal): AsyncIterable<ReplyEvent> {
      const guessed = reply;
      reply = undefined;
      const hit = guessed !== undefined && settle(guessed, prompt, signal);
      if (guessed) score(hit);
      return (hit && guessed.answer) || model.reply(prompt, signal);
    },
    discard(): void {
      dropReply();
      pick?.abort.abort();
      pick = undefined;
    },
  };
}
