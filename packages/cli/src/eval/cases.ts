import { existsSync } from 'node:fs';
import { z } from 'zod';
import { STYLES, StageflagError } from '#core';
import { importDefault } from '../import-module.ts';

const text = z.string().min(1);
const values = z.record(z.string(), z.json());
const expected = z.union([
  z.null(),
  text.transform((action) => ({ action, arguments: {} })),
  z.strictObject({ action: text, arguments: values.default({}) }),
]);

const oneCase = z.strictObject({
  name: text.optional(),
  style: z.enum(STYLES).optional(),
  flags: z.array(text).optional(),
  variables: values.optional(),
  messages: z
    .array(z.union([z.strictObject({ player: text, text }), z.strictObject({ role: text, text })]))
    .min(1)
    .refine(
      (lines) => lines.every((line, index) => 'player' in line || 'player' in (lines[index - 1] ?? {})),
      "each character's line must follow a player's",
    ),
  expect: z.record(z.string(), expected).refine((layers) => Object.keys(layers).length > 0, 'name at least one layer'),
});

export type Case = z.output<typeof oneCase> & { name: string };

/** An action with its arguments, as it is expected or as it was picked. */
export type Choice = { action: string; arguments: Record<string, unknown> };

export async function loadCases(path: string): Promise<Case[]> {
  const remedy = "It should end with: export default defineCases(scenario, [...]); which is in 'stageflag/testing'.";
  if (!existsSync(path)) throw new StageflagError('not_found', `${path} does not exist. Give the file of cases.`);
  const exported = await importDefault(path);
  if (!Array.isArray(exported) || exported.length === 0) {
    throw new StageflagError('bad_cases', `${path} exports no cases. ${remedy}`);
  }
  const parsed = z.array(oneCase).safeParse(exported);
  if (!parsed.success) {
    const lines = parsed.error.issues.map(
      ({ path: [index, ...field], message }) => `${[`case ${Number(index) + 1}`, ...field].join(', ')}: ${message}`,
    );
    throw badCases(path, lines);
  }
  return parsed.data.map((each, index) => ({
    ...each,
    name: `case ${index + 1} (${each.name ?? each.messages.at(-1)?.text})`,
  }));
}

export function badCases(path: string, mistakes: string[]): StageflagError {
  return new StageflagError('bad_cases', [`Mend ${path}. No model was asked.`, ...mistakes].join('\n  '));
}
