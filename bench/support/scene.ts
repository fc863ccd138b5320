import { defineWorld, type Scenario, z } from 'stageflag';
import { times } from './figures.ts';
import { prose } from './prose.ts';

type Timing = 'afterUser' | 'beforeCharacter' | 'afterCharacter';

/** A game as plain data, from which both stageflag and the baselines are set up. */
export type Scene = {
  premise: string;
  characters: { name: string; description: string }[];
  /** Each action sets the flag `layer.state`, which switches its context on. */
  layers: {
    name: string;
    timing: Timing;
    actions: { name: string; flag: string; description: string; context: string }[];
  }[];
  /** A tool with a `flag` is offered only while that is not set. */
  tools: { name: string; description: string; flag?: string }[];
};

const NAMES = ['Mara', 'Pell', 'Odo', 'Sefa', 'Bram'];

export const TOOL_ARGUMENTS = { target: z.string().describe('Who or what it is used on'), amount: z.int().optional() };
export const TOOL_RESULT = 'It comes up 14.';

export function makeScene(size: { timings: Timing[]; characters?: number; actions?: number; tools?: number }): Scene {
  const { timings, characters = 1, actions = 4, tools = 8 } = size;
  const layers = timings.map((timing, layer) => ({
    name: `layer${layer}`,
    timing,
    actions: times(actions, (state) => ({
      name: `layer${layer}_state${state}`,
      flag: `layer${layer}.state${state}`,
      description: prose(90, layer * 1000 + state),
      context: prose(110, 5000 + layer * 1000 + state),
    })),
  }));
  const flags = layers.flatMap((layer) => layer.actions.map(({ flag }) => flag));
  return {
    premise: prose(800, 1),
    characters: NAMES.slice(0, characters).map((name, index) => ({ name, description: prose(1200, 10 + index) })),
    layers,
    tools: times(tools, (index) => ({
      name: `tool_${index}`,
      description: prose(120, 100 + index),
      flag: index % 2 === 1 ? flags[(index * 2) % flags.length] : undefined,
    })),
  };
}

export function scenarioOf({ premise, characters, layers, tools }: Scene): Scenario {
  const world = defineWorld({
    name: 'bench',
    premise,
    roles: Object.fromEntries(characters.map((character) => [character.name.toLowerCase(), character])),
    flags: layers.flatMap(({ actions }) => actions.map(({ flag }) => flag)),
    layers: layers.map(({ name }) => name),
  });
  const unless = (flag?: string): string | undefined => flag && `!${flag}`;
  return world.scenario([
    ...layers.flatMap(({ name: layer, timing, actions }) =>
      actions.flatMap(({ name, flag, description, context }) => [
        world.action({ name, layer, timing, description, when: unless(flag), setFlags: flag }),
        world.context({ name: name.replace('_', '_is_'), when: flag, text: context }),
      ]),
    ),
    ...tools.map(({ name, description, flag }) =>
      world.tool({ name, description, when: unless(flag), arguments: TOOL_ARGUMENTS, run: () => TOOL_RESULT }),
    ),
  ]);
}

/** What a player says in one turn. The stand-in's model picks the action that the message names. */
export function lineFor({ characters, layers }: Scene, turn: number, changeEvery: number): string {
  const change = (turn + 1) / changeEvery;
  const layer = layers[change % layers.length];
  const action = layer?.actions[Math.floor(change / layers.length) % layer.actions.length];
  return `${characters[turn % characters.length]?.name}, ${prose(160, 200 + turn)} [${action?.name ?? 'nothing'}]`;
}

export function picksIn(text: string): Record<string, string> {
  const named = [...text.matchAll(/\[(\w+)\]/g)].at(-1)?.[1] ?? '';
  const [layer = '', state] = named.split('_');
  return state ? { [layer]: named } : {};
}
