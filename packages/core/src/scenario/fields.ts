import { z } from 'zod';
import { type ConditionDefinition, DISPLAYS, STYLES, type TextDefinition, TIMINGS } from './definition.ts';
import type { Listener } from './script.ts';

// The fields that a definition may have, for authors whom no compiler checks. Nested objects are read where they are used.

const isText = (value: unknown): boolean => typeof value === 'string' || typeof value === 'function';
const text = z.custom<TextDefinition>(isText, 'expected a string or a function');
const condition = z.custom<ConditionDefinition>(isText, 'expected a string or a function');
const nested = z.custom<object>((value) => typeof value === 'object' && value !== null, 'expected an object');
const names = z.union([z.string(), z.array(z.string())], 'expected a string or a list of strings');
// A RegExp has these two fields, and so has its stored form.
const pattern = z.union(
  [z.string(), z.object({ source: z.string(), flags: z.string() })],
  'expected a string or a RegExp',
);
const label = z.string().trim().min(1);
const count = z.int().positive();

const conditions = {
  kind: z.string(),
  name: z
    .string()
    .regex(/^[a-z0-9_]{1,64}$/, 'a name is 1 to 64 lowercase letters, digits and "_", such as "sit_down"'),
  notes: z.string(),
  when: condition,
  match: z.union([pattern, z.array(pattern)], 'expected a pattern or a list of patterns'),
  role: z.string(),
  once: z.literal([true, false, 'player']),
  styles: z.array(z.enum(STYLES)),
  disabled: z.boolean(),
};

const firing = {
  ...conditions,
  description: text,
  arguments: nested,
  usableBy: z.enum(['players', 'gameMaster', 'nobody']),
  setFlags: names,
  contexts: z.unknown(),
  note: z.unknown(),
  instructions: z.unknown(),
  secret: z.unknown(),
  event: z.unknown(),
  story: z.unknown(),
  run: z.custom<Listener>((value) => typeof value === 'function', 'expected a function'),
  trigger: names,
  activates: names,
  cancelReply: z.boolean(),
  external: z.boolean(),
};

export const BUTTON_FIELDS = {
  label: text,
  emoji: label,
  style: z.enum(['primary', 'secondary', 'success', 'danger']),
  enabledWhen: condition,
};

export const PART_FIELDS = {
  action: {
    ...firing,
    button: nested,
    shortDescription: text,
    layer: z.string(),
    timing: z.enum(TIMINGS),
    finalLayer: z.boolean(),
  },
  tool: {
    ...firing,
    button: nested,
    shortDescription: text,
    display: z.enum(DISPLAYS),
    emoji: label,
    delivery: z.enum(['withSpeech', 'immediately']),
    approval: z.enum(['player', 'gameMaster']),
    reply: z.boolean(),
  },
  event: {
    ...firing,
    button: nested,
    timing: z.enum([...TIMINGS, 'timer']),
    after: nested,
    probability: z.number().min(0).max(1),
  },
  button: { ...firing, ...BUTTON_FIELDS },
  context: {
    ...conditions,
    text,
    keys: z.array(pattern),
    secondaryKeys: z.array(pattern),
    scanDepth: count,
    order: z.number(),
  },
};

export const AFTER_FIELDS = {
  messages: z.int().nonnegative(),
  seconds: z.number().nonnegative(),
  sinceFlag: z.string(),
};
export const CONTEXT_FIELDS = { text, when: condition, role: z.string() };

const message = { text, narrate: z.boolean() };
export const MESSAGE_FIELDS = {
  note: message,
  instructions: message,
  secret: { ...message, to: z.string() },
  event: message,
  story: { ...message, maxTokens: count, maxSentences: count },
};

export const STATE_FIELDS = { flags: z.array(z.string()), initialFlags: names, variables: nested };
export const LAYER_FIELDS = {
  name: z.string().regex(/^\w{1,64}$/, 'a layer is named with letters, digits and "_"'),
  required: z.boolean(),
};
export const NARRATOR_FIELDS = { name: label, avatar: z.string() };

export const WORLD_FIELDS = {
  ...STATE_FIELDS,
  name: label.max(100),
  premise: text,
  style: z.enum(STYLES),
  roles: nested.refine((roles) => !Array.isArray(roles), "give each role a key, such as { host: { name: 'Odile' } }"),
  narrator: nested,
  player: nested,
  layers: z.array(z.unknown()),
  lore: z.array(nested),
  loreTokens: count,
  host: z.unknown(),
};

export const ROLE_FIELDS = {
  name: label,
  aliases: z.array(label),
  description: text,
  secret: text,
  instructions: text,
  examples: text,
  avatar: z.string(),
  greeting: text,
  greetings: z.array(text),
  lore: z.array(nested),
  onStage: z.boolean(),
  model: label,
  speaksForOthers: z.boolean(),
  /** What `loadCard` could not use. It is for the author, and the engine ignores it. */
  unused: z.array(z.string()),
};
