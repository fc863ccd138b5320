import { type Body, type JsonSchema, must } from './wire.ts';

const keywords = new Set(
  `type properties required additionalProperties items minItems enum const anyOf allOf $ref $defs $schema
   default description title pattern format`.split(/\s+/),
);
const formats = new Set('date-time time date duration email hostname uri ipv4 ipv6 uuid'.split(' '));

type Totals = { optional: number; unions: number };

/** The rules for schemas that are compiled to a grammar: strict tools and the output format. */
export function checkSchemas(body: Body): void {
  const strict = body.tools.filter((tool) => tool.strict).map((tool) => tool.input_schema);
  must(strict.length <= 20, `Too many strict tools (${strict.length}). The limit is 20.`);
  const format = body.output_config?.format;
  const totals = { optional: 0, unions: 0 };
  for (const root of format ? [...strict, format.schema] : strict) check(root, root, [], totals);
  must(totals.optional <= 24, `Schemas contain too many optional parameters (${totals.optional}). The limit is 24.`);
  must(totals.unions <= 16, `Schemas contain too many union-typed parameters (${totals.unions}). The limit is 16.`);
}

function check(node: JsonSchema, root: JsonSchema, references: string[], totals: Totals): void {
  for (const keyword of Object.keys(node)) must(keywords.has(keyword), `Schema keyword '${keyword}' is not supported.`);
  if (typeof node.$ref === 'string') {
    const target = node.$ref === '#' ? root : root.$defs?.[node.$ref.replace('#/$defs/', '')];
    must(target, 'Schema references must be local.');
    must(!references.includes(node.$ref), 'Recursive schemas are not supported.');
    check(target, root, [...references, node.$ref], totals);
    return;
  }
  checkKeywords(node);
  if (node.anyOf || Array.isArray(node.type)) totals.unions++;
  const properties = Object.entries(node.properties ?? {});
  totals.optional += properties.filter(([name]) => !node.required?.includes(name)).length;
  const children = [...properties.map(([, child]) => child), ...(node.anyOf ?? []), ...(node.allOf ?? []), node.items];
  for (const child of children) if (child) check(child, root, references, totals);
}

function checkKeywords(node: JsonSchema): void {
  const { type, minItems, format, pattern } = node;
  must(type || node.anyOf || node.allOf || node.enum || 'const' in node, 'Schema must have a type.');
  must(![type].flat().includes('object') || node.additionalProperties === false, 'Schema objects must be closed.');
  must(minItems === undefined || minItems === 0 || minItems === 1, "Schema 'minItems' must be 0 or 1.");
  must(format === undefined || formats.has(String(format)), `Schema format '${format}' is not supported.`);
  must(!/\(\?<?[=!]|\\[1-9k]/.test(String(pattern)), 'Schema patterns cannot look around or refer back.');
  must(!node.allOf?.some((entry) => entry.$ref), "Schema 'allOf' cannot hold a reference.");
  must(node.enum?.length !== 0, "Schema 'enum' cannot be empty.");
  must(!node.enum?.some((value) => value && typeof value === 'object'), "Schema 'enum' must hold primitives.");
}
