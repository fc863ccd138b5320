import type { Anthropic } from '@anthropic-ai/sdk';
import type { Tool, Toolbox } from '../model.ts';
import type { ToolChange } from './layout.ts';

type Definition = Anthropic.Beta.BetaTool;

/** The API wants one tool that is not deferred. No part can have this name, and every tail withdraws it. */
const placeholder: Tool = {
  name: 'no-op',
  description: 'Does nothing. Never call it.',
  schema: { type: 'object', properties: {}, required: [] },
  presence: 'always',
};

/** Never strict: the engine validates arguments, which spares the schema limits and the wait for a grammar. */
export function definitionOf({ name, description, schema }: Omit<Tool, 'presence'>): Definition {
  return { name, description, input_schema: schema };
}

export function offeredTools({ tools, offered }: Toolbox): Tool[] {
  const names = new Set(offered);
  return tools.filter(({ name }) => names.has(name));
}

/** The `tools` array that never changes, and those of them that the model has before any tail. */
export function fixedTools({ tools }: Toolbox): { definitions: Definition[]; loaded: Tool[] } {
  const declared = tools.filter(({ presence }) => presence !== 'runtime');
  if (declared.length > 0 && declared.every(({ presence }) => presence === 'sometimes')) declared.push(placeholder);
  const definitions = declared.map((tool) =>
    tool.presence === 'always' ? definitionOf(tool) : { ...definitionOf(tool), defer_loading: true },
  );
  return { definitions, loaded: declared.filter(({ presence }) => presence === 'always') };
}

/** The blocks that take the model from having one list of tools to having another. */
export function toolChanges(before: Tool[], after: Tool[]): ToolChange[] {
  const had = new Map(before.map((tool) => [tool.name, tool]));
  const changes: ToolChange[] = [];
  for (const tool of after) {
    const old = had.get(tool.name);
    had.delete(tool.name);
    if (tool.presence !== 'runtime') {
      if (!old) changes.push({ type: 'tool_addition', tool: { type: 'tool_reference', name: tool.name } });
    } else if (JSON.stringify(old) !== JSON.stringify(tool)) {
      changes.push({ type: 'tool_addition', tool: { type: 'tool_definition', definition: definitionOf(tool) } });
    }
  }
  for (const name of had.keys()) changes.push({ type: 'tool_removal', tool: { type: 'tool_reference', name } });
  return changes;
}
