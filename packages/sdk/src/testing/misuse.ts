import { type Part, type Scenario, StageflagError, suggest } from '#core';
import type { RehearseOptions } from './scene.ts';
import type { Lines } from './scripted-model.ts';

// Test runners do not check types, and a misspelt field would let a test pass that tries nothing.

const LISTS = ['players', 'gameMasters', 'rolls'] as const;
const OPTIONS: (keyof RehearseOptions)[] = [
  ...LISTS,
  'flags',
  'variables',
  'seed',
  'host',
  'origin',
  'style',
  'limits',
  'logger',
];
const MODEL_LINES = ['picks', 'reply', 'story'];

function refuse(message: string): never {
  throw new StageflagError('bad_input', message);
}

export function checkFields(what: string, given: object, known: string[]): void {
  if (typeof given !== 'object') refuse(`The ${what} must be an object, such as { ${known[0]}: … }.`);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) refuse(`There is no field "${unknown}" in the ${what}. ${suggest(unknown, known)}`);
}

function checkList(field: string, given: unknown): void {
  if (!Array.isArray(given ?? [])) refuse(`The ${field} are a list: { ${field}: [${JSON.stringify(given)}] }.`);
}

export function checkRehearsal(scenario: Scenario, options: RehearseOptions): void {
  if (!(scenario?.parts instanceof Map)) refuse('rehearse needs a scenario, made by world.scenario([…]).');
  checkFields('options', options, OPTIONS);
  for (const field of LISTS) checkList(field, options[field]);
}

export function checkLines(lines: Lines & { replyTo?: string }, { roles }: Scenario): void {
  checkFields('lines', lines, [...MODEL_LINES, 'replyTo', 'player']);
  checkList('picks', lines.picks);
  const { replyTo } = lines;
  const keys = roles.map(({ key }) => key);
  if (replyTo !== undefined && !keys.includes(replyTo))
    refuse(`There is no role "${replyTo}". ${suggest(replyTo, keys)}`);
}

/** `last` is the last of the strings that a step needs, which is what goes missing when the player is forgotten. */
export function checkPlayerFirst(step: string, last: unknown): void {
  if (typeof last !== 'string') refuse(`Name the player first, as in scene.${step}.`);
}

export function checkArguments(part: Part | undefined, given: object = {}): void {
  const line = MODEL_LINES.find((field) => Object.hasOwn(given, field));
  if (line === undefined || !part || part.arguments.some(({ name }) => name === line)) return;
  refuse(
    `"${line}" is no argument of ${part.name}. The lines come after the arguments: '${part.name}', {}, { ${line}: … }.`,
  );
}

/** Why a scripted pick was never put to the model. */
export function neverAsked(pick: string, parts: Part[]): StageflagError {
  const actions = parts.filter(({ kind }) => kind === 'action');
  const action = actions.find(({ name }) => name === pick);
  const because = (hint: string): StageflagError =>
    new StageflagError('never_asked', `The model was never asked about "${pick}". ${hint}`);
  if (parts.some(({ kind, name }) => kind === 'tool' && name === pick))
    return because(`It is a tool, so call it in the reply: { reply: [call('${pick}'), 'Done.'] }.`);
  const names = actions.map(({ name }) => name);
  if (!action) return because(`There is no such action. ${suggest(pick, names)}`);
  if (action.timing === 'manual') return because('It is manual, so fire it with scene.trigger.');
  const wordless = action.timing === 'afterCharacter' ? ', or no reply had words' : '';
  return because(`No action of its layer was offered at ${action.timing}${wordless}. scene.why(name) may say why.`);
}
