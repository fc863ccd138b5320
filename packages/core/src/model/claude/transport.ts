// The SDK on undici's `request`. Node's fetch with web streams, and the SDK's own reader with a promise for each event,
// would take a third of a turn's CPU. This module is loaded by the first request, since both libraries are slow to import.

import type { Readable } from 'node:stream';
import { Anthropic, APIConnectionError, APIError, type ClientOptions } from '@anthropic-ai/sdk';
import { createParser } from 'eventsource-parser';
import { type Dispatcher, request } from 'undici';
import type { Params } from './layout.ts';

type StreamEvent = Anthropic.Beta.BetaRawMessageStreamEvent;

export type Transport = {
  client: Anthropic;
  /** The response's events without its pings, as many at a time as arrived together. Throws the SDK's errors. */
  stream(params: Params, signal: AbortSignal): Promise<AsyncIterable<StreamEvent[]>>;
};

/** The API refuses a lone surrogate anywhere in a request. JSON.stringify escapes those, and no other surrogate. */
function wellFormed(json: string): string {
  return json.replace(/\\(?:\\|ud[89a-f]..)/g, (found) => (found.length > 2 ? '\\ufffd' : found));
}

/** While it connects, undici is deaf to the signal. The SDK keeps that signal, so no listener may stay on it. */
function unlessAborted<Result>(work: Promise<Result>, signal: RequestInit['signal']): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', stop);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', stop));
  });
}

/** For a stream that has begun, only as much of a Response as the SDK reads, around a Node stream. */
async function send(
  url: string | URL | Request,
  { method, headers, body, signal }: RequestInit = {},
): Promise<Response> {
  const options = {
    method,
    headers: Object.fromEntries(headers as Headers),
    body: typeof body === 'string' ? wellFormed(body) : body,
    signal,
  } as Dispatcher.RequestOptions;
  const answer = await unlessAborted(request(String(url), options), signal);
  // Its reader hears of any error, but may not have started yet.
  answer.body.on('error', () => {});
  const head = { status: answer.statusCode, headers: new Headers(answer.headers as Record<string, string>) };
  const streams = head.status === 200 && method === 'POST';
  return streams
    ? ({ ...head, ok: true, body: answer.body } as unknown as Response)
    : new Response((await answer.body.text()) || null, head);
}

async function* eventsOf(response: Response): AsyncIterable<StreamEvent[]> {
  const events: StreamEvent[] = [];
  let failure: APIError | undefined;
  const parser = createParser({
    onEvent({ event, data }): void {
      if (!event || event === 'ping' || failure) return;
      const parsed = JSON.parse(data);
      if (event === 'error') failure = new APIError(undefined, parsed, undefined, response.headers, parsed.error?.type);
      else events.push(parsed);
    },
  });
  const body = (response.body as unknown as Readable).setEncoding('utf8');
  try {
    for await (const text of body) {
      parser.feed(text);
      if (events.length > 0) yield events.splice(0);
      if (failure) throw failure;
    }
  } catch (error) {
    throw body.errored && error === body.errored ? new APIConnectionError({ cause: body.errored }) : error;
  }
}

export function openTransport(options: ClientOptions): Transport {
  const client = new Anthropic({ ...options, fetch: send });
  return {
    client,
    stream: async (params, signal) => eventsOf(await client.beta.messages.create(params, { signal }).asResponse()),
  };
}
