import { type Scenario, StageflagError, suggest } from '#core';
import type { RehearseOptions } from './scene.ts';
import type { Lines } from './scripted-model.ts';

// Test runners do not check types, and a misspelt field would let a test pass that tries nothing.

const OPTIONS: (keyof RehearseOptions)[] = [
  'players',
  'gameMasters',
  'flags',
  'variables',
  'seed',
  'rolls',
  'host',
  'origin',
  'style',
  'limits',
  'logger',
];
const LINES = ['picks', 'reply', 'story', 'replyTo', 'player'];

function refuse(message: string): never {
  throw new StageflagError('bad_input', message);
}

function checkFields(what: string, given: object, known: string[]): void {
  if (typeof given !== 'object') refuse(`The ${what} must be an object, such as { ${known[0]}: […] }.`);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) refuse(`The ${what} have no field "${unknown}". ${suggest(unknown, known)}`);
}

export function checkRehearsal(scenario: Scenario, options: RehearseOptions): void {
  if (!(scenario?.parts instanceof Map)) refuse('rehearse needs a scenario, made by world.scenario([…]).');
  checkFields('options', options, OPTIONS);
}

export function checkLines(lines: Lines): void {
  checkFields('lines', lines, LINES);
  if (!Array.isArray(lines.picks ?? [])) refuse("The picks are a list, such as { picks: ['sit_down'] }.");
}

export function checkSaid(text: string): void {
  if (typeof text !== 'string') refuse("Name the player first: scene.say('Ana', 'Hello.').");
}
