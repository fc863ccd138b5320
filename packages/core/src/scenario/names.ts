import type { ZodType } from 'zod';
import { type Literal, type Term, termsOf, type Variable } from '../rules/condition.ts';
import { flagList } from '../rules/flags.ts';
import { parseCondition } from '../rules/parse-condition.ts';
import { suggest } from '../rules/suggest.ts';
import { parseTemplate, placeholdersOf } from '../rules/template.ts';
import type { ConditionDefinition, TextDefinition } from './definition.ts';
import type { Test, Text } from './part.ts';
import type { Site } from './problems.ts';

export type Owner = 'chat' | 'player';

export type DeclaredVariable = {
  owner: Owner;
  schema: ZodType;
  initial: unknown;
  /** What `typeof` may say of it, with `null` for a missing value. Empty if the schema does not tell. */
  types: string[];
  choices?: unknown[];
};

/** What conditions, templates and effects may refer to. */
export type Names = {
  /** Flags, their groups and the hidden flags of `once`. A group cannot be set. */
  flags: Map<string, { owner: Owner; settable: boolean }>;
  variables: Map<string, DeclaredVariable>;
  roles: string[];
  layers: string[];
};

export function noSuch(what: string, name: string, known: Iterable<string>): string {
  return `no ${what} "${name}". ${suggest(name, known)}`;
}

export function checkName(what: string, name: string | undefined, known: readonly string[], here: Site): void {
  if (name !== undefined && !known.includes(name)) here.report(`unknown_${what}`, noSuch(what, name, known));
}

/** What is wrong with one item of a set list, if anything. */
export function flagChangeMistake(change: string, { flags }: Names): string | undefined {
  const name = change.replace(/^!/, '');
  const declared = flags.get(name);
  if (!declared) return noSuch('flag', name, flags.keys());
  if (declared.settable || name !== change) return undefined;
  const members = [...flags.keys()].filter((other) => other.startsWith(`${name}.`));
  return `"${name}" is a group, so set one of its members: ${members.join(', ')}.`;
}

export function compileFlagList(list: string | readonly string[] = [], names: Names, here: Site): string[] {
  const changes = flagList(list);
  for (const mistake of changes.map((change) => flagChangeMistake(change, names))) {
    if (mistake) here.report('unknown_flag', mistake);
  }
  return changes;
}

function checkTerm(term: Term, names: Names, here: Site): void {
  const report = (code: string, { column }: { column: number }, message: string): undefined =>
    here.report(code, `column ${column}: ${message}`);
  const typesOf = (operand: Variable | Literal): string[] => {
    if (operand.type === 'literal') return [operand.value === null ? 'null' : typeof operand.value];
    const declared = names.variables.get(operand.name);
    const known = [...names.variables.keys()].map((name) => `$${name}`);
    return declared?.types ?? report('unknown_variable', operand, noSuch('variable', `$${operand.name}`, known)) ?? [];
  };

  if (term.type === 'variable') typesOf(term);
  if (term.type === 'flag' && !names.flags.has(term.name)) {
    const known = names.variables.has(term.name) ? [`$${term.name}`] : names.flags.keys();
    report('unknown_flag', term, noSuch('flag', term.name, known));
  }
  if (term.type !== 'compare') return;

  const { left, operator, right } = term;
  const [leftTypes, rightTypes] = [typesOf(left), typesOf(right)];
  if (leftTypes.length === 0 || rightTypes.length === 0) return;
  const comparable = operator === '==' || operator === '!=' ? ['number', 'string', 'boolean', 'null'] : ['number'];
  const choices = names.variables.get(left.name)?.choices;
  if (!comparable.some((type) => leftTypes.includes(type) && rightTypes.includes(type))) {
    const sides = `$${left.name} (${leftTypes.join(' or ')}) with ${rightTypes.join(' or ')}`;
    report('type_mismatch', left, `"${operator}" cannot compare ${sides}.`);
  } else if (choices && right.type === 'literal' && typeof right.value === 'string' && !choices.includes(right.value)) {
    report(
      'type_mismatch',
      right,
      `$${left.name} is never "${right.value}". ${suggest(right.value, choices.map(String))}`,
    );
  }
}

export function compileTest(source: ConditionDefinition | undefined, names: Names, here: Site): Test | undefined {
  if (typeof source !== 'string') return source;
  const condition = here.attempt(() => parseCondition(source));
  for (const term of condition ? termsOf(condition) : []) checkTerm(term, names, here);
  return condition && { source, condition };
}

export function compileText(source: TextDefinition, names: Names, here: Site, argumentNames: string[] = []): Text {
  if (typeof source !== 'string') return source;
  const template = here.attempt(() => parseTemplate(source)) ?? [];
  for (const { name, column } of placeholdersOf(template)) {
    if (name === 'char' || name === 'user' || (name.startsWith('$') && names.variables.has(name.slice(1)))) continue;
    const known = [
      'char',
      'user',
      ...names.roles.map((role) => `roles.${role}`),
      ...argumentNames.map((argument) => `arguments.${argument}`),
      ...[...names.variables.keys()].map((variable) => `$${variable}`),
    ];
    if (!known.includes(name))
      here.report('unknown_placeholder', `column ${column}: ${noSuch('placeholder', name, known)}`);
  }
  return template;
}
