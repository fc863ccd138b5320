// The SDK on undici's `request`. Node's fetch with web streams, and the SDK's own reader with a promise for each event,
// would take a third of a turn's CPU. This module is loaded by the first request, since both libraries are slow to import.

import { once } from 'node:events';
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

/** For a stream that has begun, only as much of a Response as the SDK reads, around a Node stream. */
async function send(
  url: string | URL | Request,
  { method, headers, body, signal }: RequestInit = {},
): Promise<Response> {
  const options = {
    method,
    headers: Object.fromEntries(headers as Headers),
    body,
    signal,
  } as Dispatcher.RequestOptions;
  // While it connects, undici is deaf to the signal.
  const aborted = once(signal as AbortSignal, 'abort').then(() => Promise.reject(signal?.reason));
  const answer = await Promise.race([request(String(url), options), aborted]);
  // Its reader hears of any error, but may not have started yet.
  answer.body.on('error', () => {});
  const head = { status: answer.statusCode, headers: new Headers(answer.headers as Record<string, string>) };
  const streams = head.status === 200 && method === 'POST';
  return streams
    ? ({ ...head, ok: true, body: answer.body } as unknown as Response)
    : new Response((await answer.body.text()) || null, head);
}

async function* textOf({ body }: Response): AsyncIterable<string> {
  const decoder = new TextDecoder();
  try {
    for await (const bytes of body as unknown as AsyncIterable<Uint8Array>)
      yield decoder.decode(bytes, { stream: true });
  } catch (cause) {
    throw new APIConnectionError({ cause: cause as Error });
  }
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
  for await (const text of textOf(response)) {
    parser.feed(text);
    if (events.length > 0) yield events.splice(0);
    if (failure) throw failure;
  }
}

export function openTransport(options: ClientOptions): Transport {
  const client = new Anthropic({ ...options, fetch: send });
  return {
    client,
    stream: async (params, signal) => eventsOf(await client.beta.messages.create(params, { signal }).asResponse()),
  };
}
