import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Answer, completed, httpErrorOf, type Latency, outputOf, type Question, questionOf } from './answer.ts';
import { checkBreakpoints, dollarsFor, PromptCache, type Tokens } from './billing.ts';
import { localSpec, modelInfo, type Spec, specs } from './models.ts';
import { allowsPicks } from './picks.ts';
import { checkRequest, type Feature } from './request-rules.ts';
import { sendError, sendJson, sendStream, sendWhole } from './respond.ts';
import { Signatures } from './signatures.ts';
import { viewOf } from './view.ts';
import { type Body, parseBody, Refusal } from './wire.ts';

export type { Answer };

export type MessagesOptions = {
  /** `llama.cpp` takes any model and no key, bills nothing, and ignores formats, cache marks and tool changes. */
  flavour?: 'anthropic' | 'llama.cpp';
  /** The cache's clock, in milliseconds. By default it stands still until `advance`. */
  now?: () => number;
  latency?: Latency;
  /** Features to refuse with a 400. */
  lacks?: Feature[];
  /** Further models to serve, each behaving as the known one that it names. */
  aliases?: Record<string, string>;
  /** Answers whatever the queues do not. Without it, the model says "Okay." and picks nothing. */
  script?: (request: Received) => Answer | string | undefined;
};

/** A request that passed the API's checks. */
export type Received = {
  /** `inference` asks for JSON, by output format or by tool. Replies, stories and summaries are `text`. */
  kind: 'inference' | 'text';
  /** As sent, except that string content is turned into text blocks. */
  body: Body;
  betas: string[];
  /** The names of the tools that the model can call. */
  tools: string[];
  /** All that the model reads. */
  text: string;
  /** The part of `text` with an operator's authority. */
  systemText: string;
  /** The tool results that this request brings, if it continues a reply. */
  results: { text: string; failed: boolean }[];
  tokens: Tokens;
  readonly dollars: number;
  /** Whether the connection closed before the response was complete. */
  aborted: boolean;
};

/** With `when`, it waits in its queue for a request that fits. */
export type Queued = string | (Answer & { when?: (request: Received) => boolean });

/** Starts a loopback server that speaks the Messages API, refuses what it refuses, and bills as it bills. */
export async function startMessages(options: MessagesOptions = {}): Promise<MessagesApi> {
  return new MessagesApi(options).listen();
}

export class MessagesApi {
  /** The `baseURL` for Anthropic's SDK. Vercel's AI SDK wants `/v1` after it. */
  url = '';
  readonly key = 'stand-in-key';
  readonly requests: Received[] = [];
  /** Why each request that broke a rule was refused. Scripted faults are not listed. */
  readonly refused: string[] = [];
  /** May be changed between requests. */
  readonly options: MessagesOptions;
  readonly #queues: Record<Received['kind'], Exclude<Queued, string>[]> = { text: [], inference: [] };
  readonly #cache = new PromptCache();
  readonly #signatures = new Signatures();
  readonly #server = createServer((request, response) => {
    this.#route(request, response).catch((error: unknown) => {
      const refusal = error instanceof Refusal ? error : new Refusal(500, `The stand-in failed: ${String(error)}`);
      this.refused.push(refusal.message);
      if (response.headersSent) response.destroy();
      else sendError(response, refusal);
    });
  });
  #skipped = 0;
  #served = 0;

  constructor(options: MessagesOptions) {
    this.options = options;
  }

  /** Queues answers for replies, stories and summaries, one a request. */
  reply(...answers: Queued[]): void {
    this.#enqueue('text', answers);
  }

  /** Queues answers for inference. One with `picks` waits for a request whose schema allows them. */
  infer(...answers: Queued[]): void {
    this.#enqueue('inference', answers);
  }

  /** The simulated bill so far, in dollars. */
  bill(): number {
    return this.requests.reduce((sum, { dollars }) => sum + dollars, 0);
  }

  now = (): number => (this.options.now?.() ?? 0) + this.#skipped;

  advance(seconds: number): void {
    this.#skipped += seconds * 1000;
  }

  async listen(): Promise<this> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.#server.close(resolve));
    this.#server.closeAllConnections();
    await closed;
  }

  get #local(): boolean {
    return this.options.flavour === 'llama.cpp';
  }

  #enqueue(kind: Received['kind'], answers: Queued[]): void {
    this.#queues[kind].push(...answers.map((answer) => (typeof answer === 'string' ? { text: answer } : answer)));
  }

  #spec(model: string): Spec {
    const spec = this.#local ? localSpec : specs[this.options.aliases?.[model] ?? model];
    if (!spec) throw new Refusal(404, `model: ${model}`);
    return spec;
  }

  async #route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const raw = await readText(request);
    const route = `${request.method} ${new URL(request.url ?? '', this.url).pathname}`;
    if (!this.#local) {
      response.setHeader('request-id', `req_${++this.#served}`);
      const key = request.headers['x-api-key'] ?? request.headers.authorization?.replace(/^Bearer /, '');
      if (key !== this.key) throw new Refusal(401, 'invalid API key');
      if (Buffer.byteLength(raw) > 32_000_000) throw new Refusal(413, 'Request exceeds the maximum size');
    }
    if (route === 'POST /v1/messages') return this.#message(request, response, parseBody(raw));
    if (route === 'GET /v1/models') {
      return sendJson(response, 200, { data: (this.#local ? ['local'] : Object.keys(specs)).map(modelInfo) });
    }
    const [, model] = /^GET \/v1\/models\/(.+)$/.exec(route) ?? [];
    if (!model || this.#local) throw new Refusal(404, 'Not found');
    this.#spec(model);
    sendJson(response, 200, modelInfo(model));
  }

  async #message({ headers }: IncomingMessage, response: ServerResponse, body: Body): Promise<void> {
    const spec = this.#spec(body.model);
    const betas = String(headers['anthropic-beta'] ?? '').match(/[^,\s]+/g) ?? [];
    const view = viewOf(body, this.#local);
    if (!this.#local) {
      const version = headers['anthropic-version']?.toString();
      checkRequest(body, { spec, betas, version, lacks: this.options.lacks ?? [] });
      checkBreakpoints(view.positions);
      this.#signatures.check(body);
    }
    const question = questionOf(body, this.#local);
    const received: Received = {
      kind: question ? 'inference' : 'text',
      body,
      betas,
      tools: view.tools.map(({ name }) => name),
      text: view.text,
      systemText: view.systemText,
      results: resultsIn(body),
      tokens: { input: 0, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0, output: 0 },
      get dollars() {
        return dollarsFor(this.tokens, spec);
      },
      aborted: false,
    };
    this.requests.push(received);
    response.once('close', () => {
      received.aborted = !response.writableEnded;
    });

    const answer = this.#answer(received, question, spec);
    const error = httpErrorOf(answer);
    if (error) {
      if (answer.retryAfter !== undefined) response.setHeader('retry-after', answer.retryAfter);
      return sendError(response, error);
    }
    const { tokens, publish } = this.#cache.charge(view.positions, spec, this.now());
    received.tokens = tokens;
    await answer.wait;
    if (answer.latency?.firstToken) await sleep(answer.latency.firstToken);
    if (answer.fault === 'hang' || response.destroyed) return;
    publish();
    const sign = (thinking: string): string => (this.#local ? '' : this.#signatures.sign(body, thinking));
    const output = outputOf(answer, body.max_tokens, sign);
    const delivery = { id: `msg_${this.requests.lastIndexOf(received)}`, model: body.model, answer, output, tokens };
    return body.stream ? sendStream(response, delivery) : sendWhole(response, delivery);
  }

  #answer(request: Received, question: Question | undefined, spec: Spec): Answer {
    const queue = this.#queues[request.kind];
    const index = queue.findIndex(
      ({ when, picks }) => when?.(request) ?? (!picks || !question || allowsPicks(question.schema, picks)),
    );
    const scripted = index >= 0 ? queue.splice(index, 1)[0] : this.options.script?.(request);
    const answer = typeof scripted === 'string' ? { text: scripted } : (scripted ?? {});
    const thinks = ['adaptive', 'enabled'].includes(request.body.thinking?.type ?? spec.thinking[0] ?? '');
    const latency = { ...this.options.latency, ...answer.latency };
    return completed({ thinking: thinks ? '' : undefined, ...answer, latency }, question);
  }
}

function resultsIn({ messages }: Body): Received['results'] {
  return (messages.findLast(({ role }) => role === 'user')?.content ?? [])
    .filter((block) => block.type === 'tool_result')
    .map(({ content = [], is_error }) => ({ text: content.map(({ text }) => text).join('\n'), failed: !!is_error }));
}
