import { type Block, type Body, digest, must, tokensIn, type WireTool } from './wire.ts';

/** One block of the prompt. `hash` covers it and all that comes before it. */
export type Position = { hash: string; tokensSoFar: number; mark?: '5m' | '1h' };

/** A request as the model would meet it. */
export type View = {
  /** The tools that it can call now. */
  tools: WireTool[];
  /** All that it reads, in order: also the definitions of tools since removed, but not of those still deferred. */
  text: string;
  /** The part of that with an operator's authority: `system`, and the text of system messages. */
  systemText: string;
  positions: Position[];
};

/** A local server loads every listed tool, and skips tool changes and the output format. */
export function viewOf(body: Body, local: boolean): View {
  const defined = new Map(body.tools.map((tool) => [tool.name, tool]));
  const available = new Map([...defined].filter(([, tool]) => local || !tool.defer_loading));
  const positions: Position[] = [];
  const texts: string[] = [];
  const systemTexts = body.system.map((block) => block.text);
  let hash = digest(body.model, body.tools);
  let tokensSoFar = 0;

  function add(source: object, text: string, role?: string): void {
    const { cache_control: control } = source as Pick<WireTool, 'cache_control'>;
    hash = digest(hash, role, source);
    tokensSoFar += tokensIn(text);
    positions.push({ hash, tokensSoFar, mark: control ? (control.ttl ?? '5m') : undefined });
    if (text) texts.push(text);
  }

  function changeTools(block: Extract<Block, { tool: unknown }>): string {
    if (local) return '';
    const tool = block.tool.type === 'tool_definition' ? block.tool.definition : defined.get(block.tool.name);
    must(tool, `${block.type}: no tool of that name is defined`, 'tool_reference_unresolved');
    defined.set(tool.name, tool);
    if (block.type === 'tool_removal') available.delete(tool.name);
    else available.set(tool.name, tool);
    return block.type === 'tool_removal' ? `${tool.name} is withdrawn.` : describe(tool);
  }

  for (const tool of available.values()) add(tool, describe(tool));
  const format = body.output_config?.format;
  if (format && !local) add(format, JSON.stringify(format.schema));
  for (const block of body.system) add(block, block.text);
  hash = digest(hash, body.tool_choice, body.thinking, body.output_config?.effort);
  const lastUser = body.messages.findLastIndex(({ role }) => role === 'user');
  body.messages.forEach(({ role, content, clear_at }, index) => {
    if (clear_at === 'next_user_message' && index < lastUser) return;
    for (const block of content) {
      add(block, 'tool' in block ? changeTools(block) : textOf(block), role);
      if (role === 'system' && block.type === 'text') systemTexts.push(block.text);
    }
  });
  const last = positions.at(-1);
  if (last && body.cache_control) last.mark = body.cache_control.ttl ?? '5m';
  return { tools: [...available.values()], text: texts.join('\n'), systemText: systemTexts.join('\n'), positions };
}

function describe({ name, description, input_schema }: WireTool): string {
  return JSON.stringify({ name, description, input_schema });
}

function textOf(block: Exclude<Block, { tool: unknown }>): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'thinking') return block.thinking;
  if (block.type === 'tool_use') return `${block.name}(${JSON.stringify(block.input)})`;
  return (block.content ?? []).map(textOf).join('\n');
}
