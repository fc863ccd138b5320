import type { core, ZodType, z } from 'zod';
import { messageOf, StageflagError } from '../errors.ts';
import { own } from '../rules/json.ts';
import { suggest } from '../rules/suggest.ts';

/** One mistake in a scenario. `where` is the part and field, such as `sit_down.when`. */
export type Problem = { code: string; where: string; message: string };

/** Every mistake that was found in a scenario, one to a line. Its `code` is the first one's. */
export class ScenarioError extends StageflagError {
  override name = 'ScenarioError';
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    const lines = problems.map(
      ({ where, message }) => `${where}${message.startsWith('column ') ? ',' : ':'} ${message}`,
    );
    const list = [`${lines.length} mistakes in the scenario:`, ...lines].join('\n  ');
    super(problems[0]?.code ?? 'bad_scenario', lines.length > 1 ? list : lines.join(''));
    this.problems = problems;
  }
}

/** A place in a definition, where mistakes are noted so that checking can go on. */
export type Site = {
  at(field: string | number): Site;
  report(code: string, message: string): undefined;
  /** Notes what `read` throws. */
  attempt<Value>(read: () => Value): Value | undefined;
};

function site(problems: Problem[], where: string): Site {
  const report = (code: string, message: string): undefined => void problems.push({ code, where, message });
  return {
    at: (field: string | number): Site => site(problems, where ? `${where}.${field}` : String(field)),
    report,
    attempt<Value>(read: () => Value): Value | undefined {
      try {
        return read();
      } catch (error) {
        return report(error instanceof StageflagError ? error.code : 'bad_field', messageOf(error));
      }
    },
  };
}

/** Runs `read`, then throws all that it reported at once. */
export function collectProblems<Value>(read: (root: Site) => Value): Value {
  const problems: Problem[] = [];
  const value = read(site(problems, ''));
  if (problems.length > 0) throw new ScenarioError(problems);
  return value;
}

function describeIssue(issue: core.$ZodIssue): string {
  if (issue.code !== 'invalid_value') return `${issue.message.replace(/^Invalid input: /, '')}.`;
  return `${JSON.stringify(issue.input)} is not allowed. ${suggest(String(issue.input), issue.values.map(String))}`;
}

export type Fields<Shape extends Record<string, ZodType>> = { [Name in keyof Shape]?: z.output<Shape[Name]> };

/** The fields of `input` that fit `shape`. Each is checked alone, so that one mistake hides no other. */
export function readFields<Shape extends Record<string, ZodType>>(
  input: unknown,
  shape: Shape,
  required: readonly (keyof Shape & string)[],
  here: Site,
): Fields<Shape> {
  if (input instanceof Promise) return here.report('bad_field', 'this is a promise. Put await before it.') ?? {};
  if (typeof input !== 'object' || input === null || Array.isArray(input)) {
    here.report(
      'bad_field',
      `expected an object with ${required.map((name) => `"${name}"`).join(' and ') || 'fields'}.`,
    );
    return {};
  }
  const given = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  const fields: Record<string, unknown> = {};
  for (const name of required) if (!given.has(name)) here.at(name).report('missing_field', 'this field is required.');
  for (const [name, value] of given) {
    const result = own<ZodType>(shape, name)?.safeParse(value, { reportInput: true });
    if (result?.success) fields[name] = result.data;
    if (!result) here.at(name).report('unknown_field', `no such field here. ${suggest(name, Object.keys(shape))}`);
    for (const issue of result?.error?.issues ?? []) {
      here.at([name, ...issue.path].join('.')).report('bad_field', describeIssue(issue));
    }
  }
  return fields as Fields<Shape>;
}
