import { isObject } from './answer.ts';

export type Json = Record<string, unknown>;

/** A schema in the form that the API compiles, and what it counts against the limits. One that has none is unchanged. */
export type Strict = { schema: Json; json: string; optional: number; unions: number; expressible: boolean };

const kept = new Set(['type', 'enum', 'const', 'required', 'description']);
const formats = new Set('date-time time date duration email hostname uri ipv4 ipv6 uuid'.split(' '));

/**
 * Closes every object, and turns the keywords that the API refuses into description. The SDK has a helper for this,
 * but it cannot be imported without loading the SDK, and counts nothing.
 */
export function strictForm(source: Json): Strict {
  const totals = { optional: 0, unions: 0, expressible: true };
  const converted = convert(source, totals);
  const schema = totals.expressible ? converted : source;
  return { schema, json: JSON.stringify(schema), ...totals };
}

function convert(source: Json, totals: Omit<Strict, 'schema' | 'json'>): Json {
  const { properties, items, anyOf, oneOf, additionalProperties, $schema: _dialect, ...rest } = source;
  const schema: Json = {};
  const remarks: string[] = [];
  for (const [keyword, value] of Object.entries(rest)) {
    if (kept.has(keyword) || (keyword === 'format' && formats.has(String(value)))) schema[keyword] = value;
    else if (!isVacuous(value)) remarks.push(`${keyword}: ${JSON.stringify(value)}`);
  }
  if (remarks.length > 0) schema.description = `${schema.description ?? ''} (${remarks.join(', ')})`.trim();

  const variants = anyOf ?? oneOf;
  if (Array.isArray(variants)) schema.anyOf = variants.map((variant: Json) => convert(variant, totals));
  if (isObject(items)) schema.items = convert(items, totals);
  if ([schema.type].flat().includes('object')) {
    const entries = Object.entries((properties ?? {}) as Record<string, Json>);
    const required = Array.isArray(schema.required) ? schema.required : [];
    schema.properties = Object.fromEntries(entries.map(([name, each]) => [name, convert(each, totals)]));
    schema.additionalProperties = false;
    totals.optional += entries.filter(([name]) => !required.includes(name)).length;
  }
  if (schema.anyOf || Array.isArray(schema.type)) totals.unions++;
  const typed = schema.type || schema.anyOf || schema.enum || 'const' in schema;
  const noChoices = Array.isArray(schema.enum) && schema.enum.length === 0;
  if (!typed || noChoices || isObject(additionalProperties)) totals.expressible = false;
  return schema;
}

/** zod bounds every integer by the safe range, which tells a model nothing. */
function isVacuous(value: unknown): boolean {
  return value === undefined || value === Number.MAX_SAFE_INTEGER || value === Number.MIN_SAFE_INTEGER;
}
