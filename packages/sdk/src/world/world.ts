import {
  type ActionDefinition,
  type ButtonDefinition,
  type ContextDefinition,
  compileScenario,
  type EventDefinition,
  type PartDefinition,
  playerSchema,
  type Scenario,
  type Script,
  type ToolDefinition,
  type WorldDefinition,
} from '#core';

type Scripted = Scenario & { script(script: Script): Scripted };

function scripted(scenario: Scenario): Scripted {
  return { ...scenario, script: (script) => scripted({ ...scenario, scripts: [...scenario.scripts, script] }) };
}

export function defineWorld(definition: WorldDefinition) {
  return {
    action: (part: ActionDefinition) => ({ ...part, kind: 'action' as const }),
    tool: (part: ToolDefinition) => ({ ...part, kind: 'tool' as const }),
    event: (part: EventDefinition) => ({ ...part, kind: 'event' as const }),
    button: (part: ButtonDefinition) => ({ ...part, kind: 'button' as const }),
    context: (part: ContextDefinition) => ({ ...part, kind: 'context' as const }),
    playerArgument: playerSchema,
    scenario: (parts: readonly PartDefinition[]): Scripted => scripted(compileScenario(definition, parts)),
  };
}
