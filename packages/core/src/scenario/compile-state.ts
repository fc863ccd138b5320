import type { ZodType } from 'zod';
import { FLAG_NAME, flagOf, namesOf, WORD } from '../rules/flags.ts';
import { copyAsJson, deepFreeze } from '../rules/json.ts';
import { choicesOf, isZodType, jsonSchemaOf } from './arguments.ts';
import type { STATE_FIELDS } from './fields.ts';
import { compileFlagList, type DeclaredVariable, type Names, type Owner } from './names.ts';
import type { Fields, Site } from './problems.ts';

const IS_FLAG = new RegExp(`^${FLAG_NAME}$`, 'u');
const IS_WORD = new RegExp(`^(?!__proto__$)${WORD}$`, 'u');
const NAME_RULE = 'Use letters, digits and "_", and start with no digit.';

function typesOf(json: Record<string, unknown>): string[] {
  if (!Array.isArray(json.anyOf))
    return [json.type ?? []].flat().map((type) => String(type).replace('integer', 'number'));
  const branches = json.anyOf.map(typesOf);
  return branches.some((types) => types.length === 0) ? [] : branches.flat();
}

function declareVariable(name: string, schema: ZodType, owner: Owner, here: Site): DeclaredVariable {
  const fallback = schema.safeParse(undefined);
  if (!fallback.success)
    here.report('missing_default', 'a variable needs a first value. Add .default(…) to its schema.');
  const initial = deepFreeze(here.attempt(() => copyAsJson(fallback.data, `$${name}`)));
  if (initial !== undefined && !schema.safeParse(initial).success)
    here.report('bad_default', 'its default does not pass its own schema.');
  const json = jsonSchemaOf(schema, 'output');
  const types = typesOf(json);
  if (types.length > 0 && initial === undefined) types.push('null');
  return { owner, schema, initial, types, choices: choicesOf(json) };
}

/** Adds the chat's or the players' flags and variables to `names`. */
export function declareState(fields: Fields<typeof STATE_FIELDS>, owner: Owner, names: Names, here: Site): void {
  for (const flag of fields.flags ?? []) {
    if (!IS_FLAG.test(flag))
      here.at('flags').report('bad_name', `"${flag}" is no flag name. ${NAME_RULE} A dot makes a group.`);
    for (const name of namesOf(flag)) {
      const earlier = names.flags.get(name);
      if (earlier && earlier.owner !== owner)
        here.at('flags').report('duplicate_name', `"${name}" belongs to the chat already.`);
      names.flags.set(name, { owner, settable: name === flag || Boolean(earlier?.settable) });
    }
  }
  for (const [name, schema] of Object.entries(fields.variables ?? {})) {
    const at = here.at('variables').at(name);
    if (!IS_WORD.test(name)) at.report('bad_name', `that is no variable name. ${NAME_RULE}`);
    else if (names.variables.has(name)) at.report('duplicate_name', 'the chat has a variable of this name already.');
    else if (!isZodType(schema)) at.report('bad_field', 'expected a zod schema, such as z.int().default(0).');
    else names.variables.set(name, declareVariable(name, schema, owner, at));
  }
}

/** The flags that are set at first. Both owners must have been declared. */
export function initialFlagsOf(fields: Fields<typeof STATE_FIELDS>, owner: Owner, names: Names, here: Site): string[] {
  const at = here.at('initialFlags');
  const changes = compileFlagList(fields.initialFlags, names, at);
  const remedy =
    owner === 'chat'
      ? 'is kept per player. List it in player.initialFlags'
      : "belongs to the chat. List it in the world's initialFlags";
  for (const flag of changes.map(flagOf)) {
    if ((names.flags.get(flag)?.owner ?? owner) !== owner) at.report('unknown_flag', `"${flag}" ${remedy}.`);
  }
  return changes;
}
