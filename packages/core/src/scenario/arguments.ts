import { type ZodType, z } from 'zod';
import { copyAsJson } from '../rules/json.ts';
import { type ArgumentDefinition, VALUE_TYPES, type ValueType } from './definition.ts';
import { readFields, type Site } from './problems.ts';

const PLAYER_FORMAT = 'stageflag-player';

type JsonSchema = Record<string, unknown>;

/** The one normal form, for models, slash options and modals. */
export type Argument = {
  name: string;
  type: ArgumentDefinition['type'];
  description: string;
  required: boolean;
  choices?: (string | number)[];
  itemsType?: ValueType;
  /** As a model is told of it, with `minimum`, `maxLength` and the like. */
  json: JsonSchema;
  validator: ZodType;
};

/** The schema of an argument that names a player. */
export function playerSchema(): ZodType<string, string> {
  return z.string().meta({ format: PLAYER_FORMAT });
}

export function isZodType(value: unknown): value is ZodType {
  return typeof value === 'object' && value !== null && '_zod' in value;
}

export function jsonSchemaOf(schema: ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema, ...json } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  if (json.minimum === Number.MIN_SAFE_INTEGER) delete json.minimum;
  if (json.maximum === Number.MAX_SAFE_INTEGER) delete json.maximum;
  return json;
}

export function choicesOf(json: JsonSchema): unknown[] | undefined {
  if (Array.isArray(json.enum)) return json.enum;
  if ('const' in json) return [json.const];
  if (json.type === 'null') return [null];
  const branches = Array.isArray(json.anyOf) ? json.anyOf.map(choicesOf) : [undefined];
  return branches.includes(undefined) ? undefined : branches.flat();
}

function valueTypeOf(json: JsonSchema): ValueType | undefined {
  const choices = choicesOf(json);
  if (choices?.every((choice) => Number.isInteger(choice))) return 'integer';
  const types = new Set(choices?.map((choice) => typeof choice) ?? [json.type]);
  const [type] = types.size === 1 ? types : [];
  return type === 'number' ? 'double' : VALUE_TYPES.find((known) => known === type);
}

function isVoid({ def }: ZodType): boolean {
  return 'innerType' in def && isZodType(def.innerType) ? isVoid(def.innerType) : def.type === 'void';
}

function fromZod(name: string, validator: unknown, here: Site): Argument | undefined {
  if (!/^[a-zA-Z][a-zA-Z0-9_]{0,63}$/.test(name)) {
    return here.report(
      'bad_name',
      'an argument is named with up to 64 letters, digits and "_", starting with a letter.',
    );
  }
  if (!isZodType(validator)) return here.report('bad_argument', 'expected a zod schema, such as z.string().');
  const json = jsonSchemaOf(validator, 'input');
  const description = String(json.description ?? '');
  const common = { name, description, required: validator._zod.optin === undefined, json, validator };
  if (isVoid(validator)) return { ...common, type: 'void', required: false };
  if (json.format === PLAYER_FORMAT) {
    const told = `${description} (the name of a player who is present)`.trim();
    return { ...common, type: 'player', json: { type: 'string', description: told } };
  }
  const item = json.type === 'array' ? ((json.items ?? {}) as JsonSchema) : json;
  const type = item.format === PLAYER_FORMAT ? undefined : valueTypeOf(item);
  if (!type) {
    const allowed = 'a string, number, boolean or enum, an array of one of those, z.void() or a player';
    return here.report('bad_argument', `an argument is ${allowed}. For one that may be left out, use .optional().`);
  }
  const choices = type === 'boolean' ? undefined : (choicesOf(item) as Argument['choices']);
  return { ...common, choices, ...(item === json ? { type } : { type: 'array', itemsType: type }) };
}

const PLAIN_FIELDS = {
  name: z.string(),
  type: z.enum([...VALUE_TYPES, 'array', 'void', 'player']),
  description: z.string(),
  required: z.boolean(),
  choices: z.array(z.union([z.string(), z.number()])).min(1),
  itemsType: z.enum(VALUE_TYPES),
  /** Keeps a zod schema's bounds and default while the argument is stored. */
  json: z.record(z.string(), z.unknown()),
};

const PLAIN_SCHEMAS = {
  string: z.string,
  integer: z.int,
  double: z.number,
  boolean: z.boolean,
  void: z.void,
  player: playerSchema,
};

function fromPlain(input: unknown, here: Site): Argument | undefined {
  const fields = readFields(input, PLAIN_FIELDS, ['name', 'type'], here);
  const { name, type, description, required, choices, itemsType = 'string', json } = fields;
  if (name === undefined || type === undefined) return undefined;
  const base: ZodType = PLAIN_SCHEMAS[type === 'array' ? itemsType : type]();
  const misfit = choices?.find((choice) => !base.safeParse(choice).success);
  if (misfit !== undefined)
    return here.at('choices').report('bad_argument', `${JSON.stringify(misfit)} is not of this argument's type.`);
  const item = choices ? z.literal(choices) : base;
  let schema = type === 'array' ? z.array(item) : item;
  if (json) schema = z.fromJSONSchema(json);
  if (description) schema = schema.describe(description);
  return fromZod(name, required ? schema : schema.optional(), here);
}

export function compileArguments(input: object | undefined, here: Site): Argument[] {
  if (isZodType(input))
    return (
      here.report('bad_argument', 'give the shape itself, such as { sides: z.int() }, with no z.object around it.') ??
      []
    );
  const compiled = Array.isArray(input)
    ? input.map((plain, index) => fromPlain(plain, here.at(index)))
    : Object.entries(input ?? {}).map(([name, schema]) => fromZod(name, schema, here.at(name)));
  const found = compiled.filter((argument) => argument !== undefined);
  const seen = new Set<string>();
  for (const { name } of found) {
    if (seen.has(name)) here.at(name).report('duplicate_name', 'two arguments have this name.');
    seen.add(name);
  }
  return found;
}

/** Refinements and transforms are functions, which a stored argument would silently lose. */
export function holdsCode({ def }: ZodType): boolean {
  const checks = def.checks?.some((check) => ['custom', 'overwrite'].includes(check._zod.def.check));
  return (
    Boolean(checks) || ['pipe', 'catch'].includes(def.type) || Object.values(def).filter(isZodType).some(holdsCode)
  );
}

/** The plain form from which `compileArguments` makes the same argument again. */
export function storableArgument({ name, type, description, required, json }: Argument): object {
  return {
    name,
    type,
    description,
    required,
    ...(type !== 'void' && type !== 'player' && { json: copyAsJson(json, name) }),
  };
}
