import type { JsonSchema } from './wire.ts';

/** By layer: an action's name, or its name and arguments. A layer left out gets the schema's first choice. */
export type ScriptedPicks = Record<string, string | { action: string; arguments?: unknown }>;

/** Whether the schema allows one of these picks, so that a queued answer waits for the timing that it is meant for. */
export function allowsPicks(schema: JsonSchema, picks: ScriptedPicks): boolean {
  const entries = Object.entries(picks);
  return entries.length === 0 || entries.some(([layer, pick]) => variantFor(schema.properties?.[layer], nameOf(pick)));
}

/** An answer in the shape that the schema asks for. */
export function answerFor(schema: JsonSchema, picks: ScriptedPicks): unknown {
  const layers = Object.entries(schema.properties ?? {}).map(([name, layer]) => {
    const pick = picks[name];
    if (pick === undefined) return [name, simplest(layer)];
    const action = nameOf(pick);
    const given = typeof pick === 'string' ? undefined : pick.arguments;
    const asked = variantFor(layer, action)?.properties?.arguments;
    if (asked?.type === 'string') return [name, { action, arguments: JSON.stringify(given ?? {}) }];
    return [name, { action, arguments: given ?? (asked && simplest(asked)) }];
  });
  return Object.fromEntries(layers);
}

function nameOf(pick: ScriptedPicks[string]): string {
  return typeof pick === 'string' ? pick : pick.action;
}

function variantFor(layer: JsonSchema | undefined, name: string): JsonSchema | undefined {
  return (layer?.anyOf ?? [layer]).find((variant) => {
    const action = variant?.properties?.action;
    return action && (action.enum?.includes(name.toLowerCase()) ?? true);
  });
}

function simplest(schema: JsonSchema): unknown {
  if ('const' in schema) return schema.const;
  if (schema.enum) return schema.enum[0];
  if (schema.anyOf?.[0]) return simplest(schema.anyOf[0]);
  if (schema.type === 'object') {
    return Object.fromEntries((schema.required ?? []).map((name) => [name, simplest(schema.properties?.[name] ?? {})]));
  }
  const blanks: Record<string, unknown> = { string: '', integer: 0, number: 0, boolean: false, array: [] };
  return blanks[String(schema.type)] ?? null;
}
