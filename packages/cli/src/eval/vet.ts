import { explain, type Layer, messageOf, noSuch, type Picks, type Prompt, type Scenario, type TraceStep } from '#core';
import type { Case, Choice } from './cases.ts';
import { stage } from './stage.ts';

/** Why no model could pass a case, or why any would. It plays the case with a judge that is always right. */
export async function vet(scenario: Scenario, test: Case): Promise<string[]> {
  const { layers, roles } = scenario.names;
  const unknown = [
    ...Object.keys(test.expect).flatMap((layer) => (layers.includes(layer) ? [] : noSuch('layer', layer, layers))),
    ...test.messages.flatMap((line) =>
      'role' in line && !roles.includes(line.role) ? noSuch('role', line.role, roles) : [],
    ),
  ];
  if (unknown.length > 0) return unknown;

  const offered = new Map<string, string[]>();
  async function pickRight(_prompt: Prompt, asked: Layer[]): Promise<Picks> {
    const picks: Picks = {};
    for (const { name, actions } of asked) {
      const names = actions.filter((action) => action.offered).map((action) => action.name);
      offered.set(name, [...(offered.get(name) ?? []), ...names]);
      const expected = test.expect[name];
      if (expected && names.includes(expected.action)) picks[name] = expected;
    }
    return picks;
  }
  try {
    const steps = await stage(scenario, test, pickRight);
    return Object.entries(test.expect).flatMap(([layer, expected]) => {
      const names = offered.get(layer) ?? [];
      if (!expected) return names.length > 0 ? [] : `nothing in the layer ${layer} is offered, so none is no test.`;
      return names.includes(expected.action) ? [] : whyNot(scenario, layer, expected, steps);
    });
  } catch (error) {
    return [messageOf(error)];
  }
}

function whyNot({ parts }: Scenario, layer: string, { action }: Choice, steps: TraceStep[]): string {
  const part = parts.get(action);
  const actions = [...parts.values()].filter(({ kind }) => kind === 'action').map(({ name }) => name);
  if (part?.kind !== 'action') return noSuch('action', action, actions);
  if (part.layer !== layer) return `${action} is in the layer ${part.layer}, not ${layer}.`;
  const withheld = steps.flatMap((step) => (step.type === 'offer' ? step.withheld : []));
  const reason = withheld.findLast(([name]) => name === action)?.[1];
  if (reason) return `${action} is not offered (${explain(reason)}).`;
  const remedy = part.timing === 'afterCharacter' ? " End the case with a character's line." : '';
  return `${action} is never asked: its timing is ${part.timing}.${remedy}`;
}
