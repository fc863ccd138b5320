import { defineWorld, type Logger, type Problem, type Scenario, ScenarioError, z } from 'stageflag';
import { rehearse } from 'stageflag/testing';

export const inn = defineWorld({
  name: 'inn',
  premise: 'Snow has closed the pass.',
  roles: {
    host: { name: 'Mara', description: 'Keeps the inn.' },
    bard: { name: 'Pell', description: 'Sings for his supper.', secret: 'He is the lost heir.' },
    cook: { name: 'Odile', onStage: false },
  },
  flags: [
    'wears_hat',
    'ponytail_visible',
    'is_drenched',
    'cooldown',
    'door_closed',
    'pose.standing',
    'pose.sitting',
    'pose.dancing',
    'state.intro',
    'state.investigation',
    'state.confrontation',
  ],
  variables: {
    pot: z.int().min(0).default(0),
    mood: z.enum(['calm', 'angry']).default('calm'),
    shelf: z.array(z.string()).default([]),
  },
  player: { flags: ['poisoned'], variables: { gold: z.int().min(0).default(10) } },
  layers: ['movement', 'mood'],
});

/** Keeps what the engine reports, in place of printing it. */
export function logbook() {
  const lines: string[] = [];
  const write = (_: unknown, message: string) => void lines.push(message);
  return { lines, info() {}, warn: write, error: write } satisfies Logger & { lines: string[] };
}

/** `rehearse`, for scenes in which something is meant to go wrong. */
export const quietly: typeof rehearse = (scenario, options) => rehearse(scenario, { logger: logbook(), ...options });

/** What the model was told in the last turn's requests of one kind. */
export function told(scene: { prompts: { kind: string; text: string }[] }, kind = 'reply') {
  const texts = scene.prompts.filter((prompt) => prompt.kind === kind).map(({ text }) => text);
  if (texts.length === 0) throw new Error(`The last turn made no ${kind} request.`);
  return texts.join('\n');
}

export function speakers(scene: { prompts: { kind: string; role?: string }[] }) {
  return scene.prompts.filter(({ kind }) => kind === 'reply').map(({ role }) => role);
}

/** A scenario as a JavaScript author writes it, with no compiler to check it. */
export function unchecked(parts: object[], world: object = inn): Scenario {
  return (world as { scenario(parts: object[]): Scenario }).scenario(parts);
}

export function uncheckedWorld(definition: object): object {
  return (defineWorld as (definition: object) => object)({
    name: 'bare',
    roles: { host: { name: 'Mara' } },
    ...definition,
  });
}

export function mistakesIn(parts: object[], world?: object): Problem[] {
  try {
    unchecked(parts, world);
    return [];
  } catch (error) {
    if (error instanceof ScenarioError) return error.problems;
    throw error;
  }
}
