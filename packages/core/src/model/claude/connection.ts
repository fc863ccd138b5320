import { z } from 'zod';
import { consoleLogger, type Logger } from '../../logger.ts';
import { CachePlanner } from './caching.ts';
import { Fault, keyRemedy } from './faults.ts';
import { type Feature, isClaude, type Price, type Traits, traitsOf } from './models.ts';
import type { Transport } from './transport.ts';

export type ClaudeOptions = {
  /** Defaults to `ANTHROPIC_API_KEY`, then `ANTHROPIC_AUTH_TOKEN`, but not for another model at a `baseURL` given here. */
  apiKey?: string;
  /** Any server that speaks the Messages API, without `/v1`. Defaults to `ANTHROPIC_BASE_URL`, then Anthropic's own. */
  baseURL?: string;
  /** Writes replies and stories. Defaults to `claude-sonnet-5-5`. */
  replyModel?: string;
  /** Picks actions and writes summaries. Defaults to `claude-haiku-5-5`, or to `replyModel` if that is no Claude id. */
  inferenceModel?: string;
  /** Dollars per million tokens, by model id. An unknown model counts as the dearest, or over `http:` as free. */
  prices?: Record<string, Price>;
  /** How long the server may send nothing before a request is given up. Defaults to 60. */
  stallSeconds?: number;
  /** How often a request that failed before its first word is sent again. Defaults to 2. */
  retries?: number;
  logger?: Logger;
  /** The clock in milliseconds, for simulations. It only decides what is worth caching. */
  now?: () => number;
};

const anthropicOrigin = 'https://api.anthropic.com';
const rate = z.number().min(0);
const settings = z.object({
  baseURL: z.url({ protocol: /^https?$/, error: 'must be an address such as http://localhost:11434' }),
  prices: z.record(z.string(), z.object({ input: rate, output: rate, cacheRead: rate.optional() })).default({}),
  stallSeconds: z.number().positive().max(86_400).default(60),
  retries: z.int().min(0).default(2),
});

/** One server, with what has been learnt of it. */
export class Connection {
  readonly settings: z.output<typeof settings>;
  /** The server's address, safe to show. */
  readonly origin: string;
  readonly replyModel: string;
  readonly inferenceModel: string;
  readonly planner: CachePlanner;
  readonly logger: Logger;
  readonly #apiKey: string;
  readonly #traits = new Map<string, Traits>();
  #transport: Promise<Transport> | undefined;

  constructor(options: ClaudeOptions) {
    const { env } = process;
    const baseURL = options.baseURL || env.ANTHROPIC_BASE_URL?.trim() || anthropicOrigin;
    const parsed = settings.safeParse({ ...options, baseURL });
    if (!parsed.success) {
      const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
      throw new Fault(
        'model_options',
        `claude() has a bad option (${faults.join('; ')}).`,
        'Correct it or leave it out.',
      );
    }
    this.settings = parsed.data;
    this.origin = new URL(baseURL).origin;
    this.replyModel = options.replyModel || 'claude-sonnet-5-5';
    this.inferenceModel = options.inferenceModel || (isClaude(this.replyModel) ? 'claude-haiku-5-5' : this.replyModel);
    // The environment's key belongs with the environment's address, or with Claude.
    const isStranger = options.baseURL && !isClaude(this.replyModel);
    const inherited = isStranger ? undefined : env.ANTHROPIC_API_KEY?.trim() || env.ANTHROPIC_AUTH_TOKEN?.trim();
    const apiKey = options.apiKey?.trim() || inherited;
    if (!apiKey && this.origin === anthropicOrigin) {
      const local = 'For a local model, set ANTHROPIC_BASE_URL instead.';
      throw new Fault('model_key', 'There is no API key for Claude.', `${keyRemedy} ${local}`);
    }
    // Given no key at all, the SDK would look for a login on disk and send that to the local server.
    this.#apiKey = apiKey || 'none';
    this.planner = new CachePlanner(options.now ?? Date.now);
    this.logger = options.logger ?? consoleLogger;
  }

  transport(): Promise<Transport> {
    this.#transport ??= import('./transport.ts').then(({ openTransport }) =>
      openTransport({
        apiKey: this.#apiKey,
        baseURL: this.settings.baseURL,
        timeout: Math.ceil(this.settings.stallSeconds * 1000),
        // The SDK's retries obey any retry-after, and skip streams.
        maxRetries: 0,
        // It would print a failed response, which may quote players' text.
        logLevel: process.env.ANTHROPIC_LOG ? undefined : 'off',
      }),
    );
    return this.#transport;
  }

  traits(model: string): Traits {
    const hosted = this.origin.startsWith('https:');
    const traits = this.#traits.get(model) ?? traitsOf(model, this.settings.prices[model], hosted);
    this.#traits.set(model, traits);
    return traits;
  }

  /** Stops using a feature with this model. Says whether it was still in use. */
  giveUp(model: string, feature: Feature): boolean {
    const traits = this.traits(model);
    this.#traits.set(model, { ...traits, features: traits.features.filter((each) => each !== feature) });
    return traits.features.includes(feature);
  }
}
