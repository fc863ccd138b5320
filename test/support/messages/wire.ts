import { createHash } from 'node:crypto';
import { z } from 'zod';

export type JsonSchema = {
  type?: string | string[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  allOf?: JsonSchema[];
  $defs?: Record<string, JsonSchema>;
  enum?: unknown[];
  [keyword: string]: unknown;
};

/** An HTTP error in the API's own shape. */
export class Refusal extends Error {
  readonly status: number;
  readonly code: string | undefined;

  constructor(status: number, message: string, code?: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export function must(holds: unknown, message: string, code?: string): asserts holds {
  if (!holds) throw new Refusal(400, message, code);
}

const cache_control = z.strictObject({ type: z.literal('ephemeral'), ttl: z.enum(['5m', '1h']).optional() }).nullish();
const schema = z.custom<JsonSchema>((value) => typeof value === 'object' && value !== null);
const identifier = z.string().regex(/^[a-zA-Z0-9_-]{1,64}$/);
const text = z.object({ type: z.literal('text'), text: z.string(), cache_control });

const tool = z.object({
  name: identifier,
  description: z.string().optional(),
  input_schema: schema.refine((value) => value.type === 'object', 'type must be "object"'),
  strict: z.boolean().optional(),
  defer_loading: z.boolean().optional(),
  cache_control,
});

const reference = z.strictObject({ type: z.literal('tool_reference'), name: z.string() });
const definition = z.strictObject({ type: z.literal('tool_definition'), definition: tool });

const block = z.discriminatedUnion('type', [
  text,
  z.strictObject({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() }),
  z.object({
    type: z.literal('tool_use'),
    id: identifier,
    name: z.string(),
    input: z.record(z.string(), z.unknown()),
    cache_control,
  }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    content: blocksOf(text).optional(),
    is_error: z.boolean().optional(),
    cache_control,
  }),
  z.strictObject({ type: z.literal('tool_addition'), tool: z.union([reference, definition]), cache_control }),
  z.strictObject({ type: z.literal('tool_removal'), tool: reference, cache_control }),
]);

/** A bare string is short for one text block. */
function blocksOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => (typeof value === 'string' ? [{ type: 'text', text: value }] : value), z.array(item));
}

const message = z.strictObject({
  role: z.enum(['user', 'assistant', 'system']),
  content: blocksOf(block),
  clear_at: z.enum(['next_user_message', 'never']).nullish(),
  output_config: z.strictObject({ effort: z.string().nullish() }).nullish(),
});

const body = z.strictObject({
  model: z.string(),
  max_tokens: z.int().min(0),
  messages: z.array(message).min(1).max(100_000),
  system: blocksOf(text).default([]),
  tools: z.array(tool).default([]),
  tool_choice: z.looseObject({ type: z.enum(['auto', 'any', 'tool', 'none']), name: z.string().optional() }).optional(),
  thinking: z.looseObject({ type: z.enum(['enabled', 'disabled', 'between_tools', 'adaptive']) }).optional(),
  output_config: z
    .strictObject({
      effort: z.enum(['low', 'medium', 'high', 'xhigh', 'max']).nullish(),
      format: z.strictObject({ type: z.literal('json_schema'), schema }).nullish(),
    })
    .optional(),
  stream: z.boolean().optional(),
  stop_sequences: z.array(z.string()).optional(),
  metadata: z.unknown().optional(),
  temperature: z.number().optional(),
  top_p: z.number().optional(),
  top_k: z.number().optional(),
  cache_control,
});

export type Body = z.output<typeof body>;
export type Message = z.output<typeof message>;
export type Block = z.output<typeof block>;
export type WireTool = z.output<typeof tool>;

export function parseBody(raw: string): Body {
  let json: unknown;
  try {
    json = JSON.parse(raw, (_key, value: unknown) => {
      if (typeof value === 'string' && !value.isWellFormed()) throw new Error('lone surrogate in string');
      return value;
    });
  } catch (error) {
    throw new Refusal(400, `The request body is not valid JSON: ${String(error)}`);
  }
  const parsed = body.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new Refusal(400, parsed.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; '));
}

/** Cache marks are left out, as they are no part of what the model reads. */
export function digest(...values: unknown[]): string {
  const json = JSON.stringify(values, (key, value: unknown) => (key === 'cache_control' ? undefined : value));
  return createHash('sha1').update(json).digest('base64');
}

/** The stand-in's token estimate: four characters each, rounded up per block. */
export function tokensIn(content: string): number {
  return Math.ceil(content.length / 4);
}
