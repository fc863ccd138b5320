import { createHash } from 'node:crypto';
import type { ModelRequest, ReplyEvent, ReplyPrompt, Round, Tool } from '../model.ts';
import type { Connection } from './connection.ts';
import { exchange } from './exchange.ts';
import type { Attempt } from './gathering.ts';
import { type Block, layOut, type Params, textBlocks, withTail } from './layout.ts';
import type { Traits } from './models.ts';
import { definitionOf, fixedTools, offeredTools, toolChanges } from './tools.ts';

/** A round that holds thinking, as it came. Its signatures are good only under the same `binding`. */
type Native = { blocks: Block[]; binding: string };

export async function* reply(
  connection: Connection,
  prompt: ReplyPrompt,
  request: ModelRequest,
): AsyncGenerator<ReplyEvent> {
  const model = prompt.model ?? connection.replyModel;
  const caching = connection.planner.forReply(prompt, connection.traits(model));
  let binding = '';
  const build = (traits: Traits): Attempt => {
    const params = replyParams(prompt, traits, caching);
    binding = bindingOf(params, traits);
    return { params, caching };
  };
  const { calls, cut, blocks } = yield* exchange(connection, { model, build, live: true }, request);
  const thought = blocks.some(({ type }) => type === 'thinking' || type === 'redacted_thinking');
  const native: Native | undefined = thought && calls.length > 0 ? { blocks, binding } : undefined;
  yield { type: 'end', calls, ...(cut && { cut }), ...(native && { native }) };
}

function replyParams(prompt: ReplyPrompt, traits: Traits, caching: Attempt['caching']): Params {
  const { toolbox, rounds } = prompt;
  const stable = traits.features.includes('stableLayout');
  const fixed = stable ? fixedTools(toolbox) : undefined;
  const tools = fixed?.definitions ?? offeredTools(rounds.at(-1)?.toolbox ?? toolbox).map(definitionOf);
  let current: Tool[] = offeredTools(toolbox);
  const params = layOut(prompt, traits, caching, fixed && toolChanges(fixed.loaded, current));
  if (tools.length > 0) params.tools = tools;
  if (stable) params.betas = betasFor(prompt);

  // Thinking may be dropped from the oldest rounds, but may leave no gap.
  const binding = bindingOf(params, traits);
  const lastStale = rounds.findLastIndex(({ native }) => native && (native as Native).binding !== binding);
  rounds.forEach((round, index) => {
    const native = index > lastStale ? (round.native as Native | undefined) : undefined;
    const next = offeredTools(round.toolbox);
    params.messages.push(
      { role: 'assistant', content: native?.blocks ?? spokenBlocks(round) },
      ...withTail(resultBlocks(round), round.tail, traits, stable ? toolChanges(current, next) : []),
    );
    current = next;
  });
  return params;
}

/** Within a reply, the stable layout only appends. The plain one rewrites `tools` when the offer changes. */
function bindingOf({ tools = [] }: Params, traits: Traits): string {
  if (traits.features.includes('stableLayout')) return 'stable';
  return createHash('sha1').update(JSON.stringify(tools)).digest('base64');
}

function betasFor(prompt: ReplyPrompt): string[] | undefined {
  const tools = [prompt, ...prompt.rounds].flatMap(({ toolbox }) => toolbox.tools);
  if (tools.length === 0) return undefined;
  const inline = tools.some(({ presence }) => presence === 'runtime');
  return ['mid-conversation-tool-changes-2026-07-01', ...(inline ? ['inline-tools-2026-09-15'] : [])];
}

function spokenBlocks({ text, calls }: Round): Block[] {
  return [...textBlocks(text), ...calls.map(({ id, name, input }): Block => ({ type: 'tool_use', id, name, input }))];
}

function resultBlocks({ results }: Round): Block[] {
  return results.map(({ id, text, failed }) => ({
    type: 'tool_result',
    tool_use_id: id,
    content: text.trim() ? text : '(empty)',
    is_error: failed,
  }));
}
