import type { ZodType } from 'zod';
import { type Literal, type Term, termsOf, type Variable } from '../rules/condition.ts';
import { flagList, flagOf } from '../rules/flags.ts';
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

/** Who keeps the hidden flag of a part's `once`. */
export function onceOwner({ once }: { once?: unknown }): Owner {
  return once === 'player' ? 'player' : 'chat';
}

export function noSuch(what: string, name: string, known: Iterable<string>): string {
  return `no ${what} "${name}". ${suggest(name, known)}`;
}

export function checkName(what: string, name: string | undefined, known: readonly string[], here: Site): void {
  if (name !== undefined && !known.includes(name)) here.report(`unknown_${what}`, noSuch(what, name, known));
}

/** What is wrong with one item of a set list, if anything. */
export function flagChangeMistake(change: string, { flags }: Names): string | undefined {
  const name = flagOf(change);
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

function reportAt(here: Site, { column }: { column: number }, code: string, message: string): void {
  here.report(code, `column ${column}: ${message}`);
}

function variableNames({ variables }: Names): string[] {
  return [...variables.keys()].map((name) => `$${name}`);
}

/** The types that an operand may have. Empty if they are not known. */
function checkOperand(operand: Variable | Literal, names: Names, here: Site): string[] {
  if (operand.type === 'literal') return [operand.value === null ? 'null' : typeof operand.value];
  const declared = names.variables.get(operand.name);
  if (!declared)
    reportAt(here, operand, 'unknown_variable', noSuch('variable', `$${operand.name}`, variableNames(names)));
  return declared?.types ?? [];
}

function checkComparison({ left, operator, right }: Term & { type: 'compare' }, names: Names, here: Site): void {
  const [leftTypes, rightTypes] = [checkOperand(left, names, here), checkOperand(right, names, here)];
  if (leftTypes.length === 0 || rightTypes.length === 0) return;
  const comparable = operator === '==' || operator === '!=' ? ['number', 'string', 'boolean', 'null'] : ['number'];
  const choices = names.variables.get(left.name)?.choices;
  if (!comparable.some((type) => leftTypes.includes(type) && rightTypes.includes(type))) {
    const sides = `$${left.name} (${leftTypes.join(' or ')}) with ${rightTypes.join(' or ')}`;
    reportAt(here, left, 'type_mismatch', `"${operator}" cannot compare ${sides}.`);
  } else if (choices && right.type === 'literal' && typeof right.value === 'string' && !choices.includes(right.value)) {
    const nearest = suggest(right.value, choices.map(String));
    reportAt(here, right, 'type_mismatch', `$${left.name} is never "${right.value}". ${nearest}`);
  }
}

function checkTerm(term: Term, names: Names, here: Site): void {
  if (term.type === 'compare') checkComparison(term, names, here);
  else if (term.type === 'variable') checkOperand(term, names, here);
  else if (!names.flags.has(term.name)) {
    const known = names.variables.has(term.name) ? [`$${term.name}`] : names.flags.keys();
    reportAt(here, term, 'unknown_flag', noSuch('flag', term.name, known));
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
  for (const placeholder of placeholdersOf(template)) {
    const { name } = placeholder;
    if (name.startsWith('$') && names.variables.has(name.slice(1))) continue;
    const roles = names.roles.map((role) => `roles.${role}`);
    const known = ['char', 'user', ...roles, ...argumentNames.map((argument) => `arguments.${argument}`)];
    if (known.includes(name)) continue;
    reportAt(
      here,
      placeholder,
      'unknown_placeholder',
      noSuch('placeholder', name, [...known, ...variableNames(names)]),
    );
  }
  return template;
}
