import type { Anthropic } from '@anthropic-ai/sdk';
import type { ReplyEvent } from '../model.ts';
import type { Draft } from './answer.ts';
import type { Caching } from './caching.ts';
import { estimateTokens, type Tokens } from './cost.ts';
import type { Params } from './layout.ts';

/** One request, ready to send. */
export type Attempt = { params: Params; caching: Caching | undefined };

export type TextEvent = Extract<ReplyEvent, { type: 'text' }>;

type Reported = Anthropic.Beta.BetaUsage | Anthropic.Beta.BetaMessageDeltaUsage;

/** Gathers one response from its stream's events. */
export class Gathering {
  readonly drafts: Draft[] = [];
  stop: Anthropic.Beta.BetaStopReason | null = null;
  /** Known once the response has begun. */
  #tokens: Tokens | undefined;

  get begun(): boolean {
    return this.#tokens !== undefined;
  }

  /** Returns the event's visible text, if it has any. Thinking is never that. */
  take(event: Anthropic.Beta.BetaRawMessageStreamEvent): string | undefined {
    if (event.type === 'content_block_delta') {
      const { delta } = event;
      const draft = this.drafts[event.index];
      if (!draft) return undefined;
      if (delta.type === 'text_delta') {
        draft.body += delta.text;
        return delta.text;
      }
      if (delta.type === 'input_json_delta') draft.body += delta.partial_json;
      else if (delta.type === 'thinking_delta') draft.body += delta.thinking;
      else if (delta.type === 'signature_delta') draft.signature = delta.signature;
    } else if (event.type === 'content_block_start') {
      this.drafts[event.index] = { start: event.content_block, body: '' };
    } else if (event.type === 'message_start') {
      this.#count(event.message.usage);
    } else if (event.type === 'message_delta') {
      this.stop = event.delta.stop_reason;
      this.#count(event.usage);
    }
    return undefined;
  }

  /** What the stream reported, with an estimate for what it did not get to. */
  tokens(attempt: Attempt): Tokens {
    const tokens = this.#tokens ?? estimateInput(attempt);
    if (this.stop) return tokens;
    const written = this.drafts.reduce((sum, { body }) => sum + body.length, 0);
    return { ...tokens, output: Math.max(tokens.output, estimateTokens(written)) };
  }

  /** Counts are cumulative, and any may be missing: local servers report less than the types promise. */
  #count(usage: Reported | undefined): void {
    const known = this.#tokens;
    const byLifetime = usage && 'cache_creation' in usage ? usage.cache_creation : undefined;
    this.#tokens = {
      input: usage?.input_tokens ?? known?.input ?? 0,
      output: usage?.output_tokens ?? known?.output ?? 0,
      cacheRead: usage?.cache_read_input_tokens ?? known?.cacheRead ?? 0,
      cacheWrite: usage?.cache_creation_input_tokens ?? known?.cacheWrite ?? 0,
      longWrite: byLifetime?.ephemeral_1h_input_tokens ?? known?.longWrite ?? 0,
    };
  }
}

function estimateInput({ params, caching }: Attempt): Tokens {
  const json = JSON.stringify([params.tools, params.output_config, params.system, params.messages]);
  const prefix = estimateTokens(Math.max(0, json.lastIndexOf('"cache_control":')));
  const cacheWrite = caching?.warm ? 0 : prefix;
  const longWrite = caching?.lifetime === '1h' ? cacheWrite : 0;
  const input = estimateTokens(json.length) - prefix;
  return { input, output: 0, cacheRead: prefix - cacheWrite, cacheWrite, longWrite };
}
