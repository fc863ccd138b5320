import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Scenario, StageflagError } from '#core';
import { importDefault } from './import-module.ts';

const MODULE = /\.([cm]?[jt]s|tsx)$/i;
const IN_FOLDER = ['scenario', 'index'].flatMap((name) =>
  ['ts', 'mts', 'js', 'mjs', 'cjs'].map((end) => `${name}.${end}`),
);

/** `unused` has a sentence for each thing in a card that could not be used. */
type Loaded = { scenario: Scenario; unused: readonly string[] };

/** The file that a `<scenario>` argument means: itself, or the scenario in that folder. */
export function scenarioFile(path: string): string {
  if (!existsSync(path)) {
    throw new StageflagError('not_found', `${path} does not exist. Give a scenario module, its folder, or a card.`);
  }
  if (!statSync(path).isDirectory()) return path;
  const file = IN_FOLDER.map((name) => join(path, name)).find((candidate) => existsSync(candidate));
  if (file) return file;
  throw new StageflagError('not_found', `The folder ${path} has no scenario.ts or index.ts. Name the scenario's file.`);
}

/** Reads a scenario module, its folder or a character card. */
export async function readScenario(path: string): Promise<Loaded> {
  const file = scenarioFile(path);
  if (!MODULE.test(file)) return (await import('#cards')).cardScenario(file);
  const exported = await importDefault(file);
  if (isScenario(exported)) return { scenario: exported, unused: [] };
  throw new StageflagError(
    'not_a_scenario',
    `${file} does not export a scenario. End it with: export default world.scenario([...]); or in CommonJS: module.exports = world.scenario([...]);`,
  );
}

/** Reads a scenario, and prints what a card could not use. */
export async function loadScenario(path: string): Promise<Scenario> {
  const { scenario, unused } = await readScenario(path);
  for (const sentence of unused) console.error(`${path}: ${sentence}`);
  return scenario;
}

function isScenario(value: unknown): value is Scenario {
  return typeof value === 'object' && value !== null && 'parts' in value && value.parts instanceof Map;
}
