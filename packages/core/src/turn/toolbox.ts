import { offerForMessage } from '../firing/offer.ts';
import { allParts } from '../firing/parts.ts';
import { describe } from '../firing/read.ts';
import type { View } from '../firing/table.ts';
import type { Schema, Tool, Toolbox } from '../model/model.ts';
import { fixedText } from '../model/prompt/fixed.ts';
import type { Part } from '../scenario/part.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { offeredNames, type Sifted, sift } from './sift.ts';

const schemas = new WeakMap<Part, Schema>();
const fixedTools = new WeakMap<Part, Tool | undefined>();

export function schemaOf(part: Part): Schema {
  let schema = schemas.get(part);
  if (!schema) {
    const valued = part.arguments.filter(({ type }) => type !== 'void');
    const properties = Object.fromEntries(valued.map(({ name, json }) => [name, json]));
    schema = {
      type: 'object',
      properties,
      required: valued.filter(({ required }) => required).map(({ name }) => name),
    };
    schemas.set(part, schema);
  }
  return schema;
}

/** A declared tool whose description never changes, and so can sit in the cached part of the prompt. */
function fixedTool(part: Part, scenario: Scenario): Tool | undefined {
  if (!part.runtime && !fixedTools.has(part)) {
    const { name, when, match, role, once } = part;
    const description = fixedText(part.description, scenario, role);
    const presence = when || match.length > 0 || role || once || scenario.locks.has(name) ? 'sometimes' : 'always';
    fixedTools.set(
      part,
      description === undefined ? undefined : { name, description, schema: schemaOf(part), presence },
    );
  }
  return fixedTools.get(part);
}

export function toolboxFor(view: View): { toolbox: Toolbox; sifted: Sifted } {
  const { scenario, style } = view.table;
  const parts = allParts(view).filter(({ kind }) => kind === 'tool');
  const sifted = sift(parts, (part) => offerForMessage(view, part));
  const possible = parts.filter(({ disabled, styles }) => !disabled && (styles?.includes(style) ?? true));
  const fixed = possible.flatMap((part) => fixedTool(part, scenario) ?? []).sort((a, b) => (a.name < b.name ? -1 : 1));
  const changing = sifted.offered
    .filter((part) => !fixedTool(part, scenario))
    .map(
      (part): Tool => ({
        name: part.name,
        description: describe(view, part, part.description),
        schema: schemaOf(part),
        presence: 'runtime',
      }),
    );
  return { toolbox: { tools: [...fixed, ...changing], offered: offeredNames(sifted) }, sifted };
}
