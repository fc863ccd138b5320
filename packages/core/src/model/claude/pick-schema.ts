import type { Layer, Schema } from '../model.ts';
import { type Json, type Strict, strictForm } from './strict-schema.ts';

/** No action can have this name. */
export const none = 'no-action';

/** The API's totals for one request, and our own bound on a layer, as its schema is billed with every pass. */
const limits = { optional: 24, unions: 16, characters: 8000 };

/** What keeps a layer's actions and arguments out of the schema. */
type Limit = 'optional' | 'unions' | 'size' | 'keywords';

/** A layer's part of the answer. With a limit exceeded, it asks only for a name, and arguments as JSON text. */
export type Question = { layer: Layer; schema: Json; optional: number; unions: number; exceeds?: Limit };

const strictForms = new WeakMap<Schema, Strict>();

/**
 * How many requests one inference pass over these layers takes, and which layers are too much for a schema. Those
 * still work, but the API no longer holds the model to their names and arguments.
 */
export function planInference(layers: Layer[]): { requests: number; exceeded: { layer: string; limit: Limit }[] } {
  const batches = batchesOf(layers);
  const exceeded = batches
    .flat()
    .flatMap(({ layer, exceeds }) => (exceeds ? { layer: layer.name, limit: exceeds } : []));
  return { requests: batches.length, exceeded };
}

/** Splits layers into requests within the limits. What is offered plays no part, so each schema compiles only once. */
export function batchesOf(layers: Layer[]): Question[][] {
  const batches: { questions: Question[]; optional: number; unions: number }[] = [];
  for (const question of layers.filter(({ actions }) => actions.length > 0).map(questionOf)) {
    let batch = batches.find(
      ({ optional, unions }) =>
        optional + question.optional <= limits.optional && unions + question.unions <= limits.unions,
    );
    if (!batch) {
      batch = { questions: [], optional: 0, unions: 0 };
      batches.push(batch);
    }
    batch.questions.push(question);
    batch.optional += question.optional;
    batch.unions += question.unions;
  }
  return batches.map(({ questions }) => questions);
}

/** For a tool, which is not compiled: it has no limits, and may change with what is offered. */
export function offeredQuestion(layer: Layer): Question {
  const variants = variantsOf({ ...layer, actions: layer.actions.filter(({ offered }) => offered) });
  return { layer, schema: unionOf(variants), optional: 0, unions: 0 };
}

export function answerSchema(questions: Question[]): Schema {
  return objectOf(Object.fromEntries(questions.map(({ layer, schema }) => [layer.name, schema])));
}

export function takesArguments({ properties }: Schema): boolean {
  return Object.keys(properties).length > 0;
}

function questionOf(layer: Layer): Question {
  const variants = variantsOf(layer);
  const total = (count: (strict: Strict) => number): number =>
    variants.reduce((sum, { strict }) => sum + (strict ? count(strict) : 0), 0);
  const schema = unionOf(variants);
  const optional = total((strict) => strict.optional);
  const unions = total((strict) => strict.unions) + (variants.length > 1 ? 1 : 0);
  const over: [Limit, boolean][] = [
    ['optional', optional > limits.optional],
    ['unions', unions > limits.unions],
    ['size', JSON.stringify(schema).length > limits.characters],
    ['keywords', variants.some(({ strict }) => strict?.expressible === false)],
  ];
  const exceeds = over.find(([, exceeded]) => exceeded)?.[0];
  if (!exceeds) return { layer, schema, optional, unions };
  const loose = objectOf({
    action: { type: 'string', description: `An offered action's name${layer.required ? '' : `, or "${none}"`}.` },
    arguments: { type: 'string', description: 'Its arguments as a JSON object, or {}.' },
  });
  return { layer, schema: loose, optional: 0, unions: 0, exceeds };
}

type Variant = { names: string[]; strict?: Strict };

/** Actions that take the same arguments, or none, share a variant. Most then add only their name to the schema. */
function variantsOf({ required, actions }: Layer): Variant[] {
  const variants = new Map<string | undefined, Variant>(required ? [] : [[undefined, { names: [none] }]]);
  for (const { name, schema } of actions) {
    const strict = takesArguments(schema) ? (strictForms.get(schema) ?? strictForm(schema)) : undefined;
    if (strict) strictForms.set(schema, strict);
    const variant = variants.get(strict?.json) ?? { names: [], strict };
    variant.names.push(name);
    variants.set(strict?.json, variant);
  }
  return [...variants.values()];
}

function unionOf(variants: Variant[]): Json {
  const anyOf = variants.map(({ names, strict }) =>
    objectOf({ action: { type: 'string', enum: names }, ...(strict && { arguments: strict.schema }) }),
  );
  return anyOf.length === 1 && anyOf[0] ? anyOf[0] : { anyOf };
}

function objectOf(properties: Record<string, Json>): Schema & { additionalProperties: false } {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}
