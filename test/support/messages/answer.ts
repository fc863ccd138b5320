import { randomUUID } from 'node:crypto';
import { answerFor, type ScriptedPicks } from './picks.ts';
import { type Block, type Body, type JsonSchema, Refusal } from './wire.ts';

/** Real milliseconds. The response begins after `firstToken`. */
export type Latency = { firstToken?: number; perDelta?: number };

const httpFaults = {
  rate_limit: new Refusal(429, 'This request would exceed your rate limit.'),
  spend_limit: new Refusal(429, 'You have reached your spend limit.', 'enforced_spend_limit_reached'),
  server_error: new Refusal(500, 'Internal server error'),
  overloaded: new Refusal(529, 'Overloaded'),
};

/** These strike once the response has begun. `pings` is a stall that keeps the connection busy. */
export type StreamFault = 'error_event' | 'stall' | 'pings' | 'drop' | 'close';

/** What the model does with one request. */
export type Answer = {
  /** An array gives the deltas exactly. An empty string is an empty reply. */
  text?: string | string[];
  /** How many deltas a string is split into. The default is one a word. */
  deltas?: number;
  calls?: { name: string; input?: unknown }[];
  /** A signed thinking block before the text. A model that is set to think sends an empty one unasked. */
  thinking?: string;
  /** For an inference request, in either layout. */
  picks?: ScriptedPicks;
  /** The default is `tool_use` with calls, `max_tokens` past the request's limit, else `end_turn`. */
  stop?: string;
  /** `hang` never responds. `cut_call` and `bad_json` halve the last block; only the first admits it by `max_tokens`. */
  fault?: keyof typeof httpFaults | StreamFault | 'hang' | 'cut_call' | 'bad_json';
  /** Deltas sent before a stream fault strikes. The default is all of them. */
  after?: number;
  /** Any other HTTP error. */
  error?: { status: number; message: string; code?: string };
  /** Seconds, sent as `retry-after` with an HTTP error. */
  retryAfter?: number;
  latency?: Latency;
  /** The response begins only once this has resolved. */
  wait?: Promise<unknown>;
};

/** A content block, and the pieces in which its text or JSON is streamed. */
export type Piecewise = { block: Extract<Block, { type: 'text' | 'thinking' | 'tool_use' }>; pieces: string[] };

export type Output = { content: Piecewise[]; stop: string };

export function httpErrorOf({ error, fault }: Answer): Refusal | undefined {
  if (error) return new Refusal(error.status, error.message, error.code);
  return Object.entries(httpFaults).find(([name]) => name === fault)?.[1];
}

/** The schema that an inference request must be answered in, and the tool that carries it, if one does. */
export type Question = { schema: JsonSchema; tool?: string };

export function questionOf(body: Body, local: boolean): Question | undefined {
  const format = body.output_config?.format;
  if (format && !local) return { schema: format.schema };
  const tool = body.tools.find(({ name }) => name === body.tool_choice?.name) ?? body.tools[0];
  const forced = body.tool_choice?.type === 'any' || body.tool_choice?.type === 'tool';
  return tool && (forced || tool.name === 'pick-actions') ? { schema: tool.input_schema, tool: tool.name } : undefined;
}

/** Fills in what a script left unsaid: picks in the shape asked for, or else a stock line. */
export function completed(answer: Answer, question: Question | undefined): Answer {
  if (answer.text !== undefined || answer.calls) return answer;
  if (!question) return { ...answer, text: 'Okay.' };
  const input = answerFor(question.schema, answer.picks ?? {});
  return {
    ...answer,
    ...(question.tool ? { calls: [{ name: question.tool, input }] } : { text: JSON.stringify(input) }),
  };
}

export function outputOf(answer: Answer, maxTokens: number, sign: (thinking: string) => string): Output {
  const { thinking, text = '', calls = [], fault } = answer;
  const content: Piecewise[] = [];
  if (thinking !== undefined) {
    content.push({ block: { type: 'thinking', thinking, signature: sign(thinking) }, pieces: split(thinking, 1) });
  }
  if (text.length > 0) {
    const pieces = Array.isArray(text) ? text : split(text, answer.deltas);
    content.push({ block: { type: 'text', text: '' }, pieces });
  }
  for (const { name, input = {} } of calls) {
    const id = `toolu_${randomUUID().replaceAll('-', '')}`;
    const json = JSON.stringify(input);
    content.push({ block: { type: 'tool_use', id, name, input: {} }, pieces: json === '{}' ? [''] : split(json, 2) });
  }
  const lengths = content.map(({ pieces }) => pieces.join('').length);
  const length = lengths.reduce((sum, each) => sum + each, 0);
  const lost = fault === 'cut_call' || fault === 'bad_json' ? Math.ceil((lengths.at(-1) ?? 0) / 2) : 0;
  const cut = fault === 'cut_call' || length > maxTokens * 4;
  const stop = answer.stop ?? (cut ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn');
  return { content: truncated(content, Math.min(length - lost, maxTokens * 4)), stop };
}

function split(text: string, count?: number): string[] {
  if (count === undefined) return text.split(/(?<=\s)(?=\S)/);
  const letters = [...text];
  const edge = (index: number): number => Math.round((index * letters.length) / count);
  return Array.from({ length: count }, (_, at) => letters.slice(edge(at), edge(at + 1)).join('')).filter(Boolean);
}

function truncated(content: Piecewise[], characters: number): Piecewise[] {
  let left = characters;
  return content.flatMap(({ block, pieces }) => {
    if (left < 0) return [];
    const kept = pieces.flatMap((piece) => {
      const room = left;
      left -= piece.length;
      return room > 0 || piece === '' ? [piece.slice(0, room)] : [];
    });
    return [{ block, pieces: kept }];
  });
}
