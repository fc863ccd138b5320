import type { Spec } from './models.ts';
import { checkSchemas } from './schema-rules.ts';
import { type Block, type Body, type Message, must } from './wire.ts';

/** Something that the server can be told to refuse, as an account or a gateway without it would. */
export type Feature = 'system_role' | 'tool_changes' | 'inline_tools' | 'output_format' | 'forced_tool';

export type Context = { spec: Spec; version: string | undefined; betas: string[]; lacks: Feature[] };

const toolChanges = 'mid-conversation-tool-changes-2026-07-01';
const inlineTools = 'inline-tools-2026-09-15';

const allowedBlocks: Record<Message['role'], Block['type'][]> = {
  user: ['text', 'tool_result'],
  assistant: ['text', 'thinking', 'tool_use'],
  system: ['text', 'tool_addition', 'tool_removal'],
};

/** Throws the 400 that the API documents. Where its documents are unsure, this takes the strict side. */
export function checkRequest(body: Body, context: Context): void {
  checkHeaders(body, context);
  checkSettings(body, context);
  checkSchemas(body);
  for (const block of body.system) checkText(block, 'system');
  must(body.messages[0]?.role === 'user', 'messages.0: the first message must use the "user" role');
  must(body.messages.at(-1)?.role !== 'assistant', 'This model does not support assistant message prefill.');
  body.messages.forEach((message, index) => {
    const where = `messages.${index}`;
    must(message.content.length > 0, `${where}: content must not be empty`);
    for (const block of message.content) {
      must(allowedBlocks[message.role].includes(block.type), `${where}: a ${block.type} block is not allowed here`);
      checkText(block, where);
    }
    if (message.role === 'system') checkSystemMessage(body.messages, index, context);
    else must(!message.clear_at && !message.output_config, `${where}: extra inputs are not permitted`);
  });
  checkToolResults(body.messages);
}

function checkHeaders(body: Body, { version, betas, lacks }: Context): void {
  must(version, 'anthropic-version: header is required');
  const sampling = (['temperature', 'top_p', 'top_k'] as const).find((name) => name in body);
  must(!sampling || version < '2026-10-21', `${sampling}: not supported in this API version`);
  const lacking = [lacks.includes('tool_changes') && toolChanges, lacks.includes('inline_tools') && inlineTools];
  const unknown = betas.find((beta) => lacking.includes(beta));
  must(!unknown, `Unexpected value \`${unknown}\` for the \`anthropic-beta\` header.`);
}

function checkSettings(body: Body, { spec, lacks }: Context): void {
  const { tools, thinking, output_config: output } = body;
  const forced = body.tool_choice?.type === 'any' || body.tool_choice?.type === 'tool';
  must(!thinking || spec.thinking.includes(thinking.type), `thinking.type: "${thinking?.type}" is not supported`);
  must(!output?.effort || spec.effort, 'output_config.effort: not supported by this model');
  const thinkingOff = thinking?.type === 'disabled' || thinking?.type === 'between_tools';
  must(!thinkingOff || !['xhigh', 'max'].includes(output?.effort ?? ''), 'output_config.effort: needs thinking');
  must(!output?.format || !lacks.includes('output_format'), 'output_config.format: extra inputs are not permitted');
  must(!forced || (spec.forcedTool && !lacks.includes('forced_tool')), 'tool_choice: forcing is not supported');
  must(!forced || tools.length > 0, 'tool_choice: needs tools');
  must(body.max_tokens > 0 || !(body.stream || forced || output?.format), 'max_tokens: must be at least 1');
  must(new Set(tools.map((tool) => tool.name)).size === tools.length, 'tools: names must be unique');
  must(tools.length === 0 || tools.some((tool) => !tool.defer_loading), 'tools: one must have defer_loading false');
  must(!tools.some((tool) => tool.defer_loading && tool.cache_control), 'tools: a deferred tool cannot be cached');
}

function checkText(block: Block, where: string): void {
  if (block.type === 'text') must(block.text.trim(), `${where}: text blocks must contain non-whitespace text`);
  if (block.type === 'tool_result') for (const part of block.content ?? []) checkText(part, where);
}

function checkSystemMessage(messages: Message[], index: number, { spec, betas, lacks }: Context): void {
  const where = `messages.${index}`;
  const needs = (beta: string): void => must(betas.includes(beta), `${where}: requires anthropic-beta: ${beta}`);
  const [before, message, after] = [messages[index - 1], messages[index], messages[index + 1]];
  must(spec.midConversation && !lacks.includes('system_role'), `${where}: role "system" is not supported`);
  must(before?.role === 'user', `${where}: a system message must follow a user turn`);
  must(!after || after.role === 'assistant', `${where}: a system message must be last or precede an assistant turn`);
  if (message?.output_config) needs('mid-conversation-output-config-2026-07-01');
  if (message?.clear_at) needs('mid-conversation-system-clear-at-2026-08-21');
  for (const block of message?.content ?? []) {
    const plainText = block.type === 'text' && !block.cache_control;
    must(message?.clear_at !== 'next_user_message' || plainText, `${where}: clear_at takes unmarked text only`);
    if (block.type !== 'text') needs(toolChanges);
    if (block.type === 'tool_addition' && block.tool.type === 'tool_definition') needs(inlineTools);
  }
}

function checkToolResults(messages: Message[]): void {
  const used = new Set<string>();
  const waiting = new Set<string>();
  messages.forEach(({ role, content }, index) => {
    const where = `messages.${index}`;
    for (const block of content) {
      if (block.type === 'tool_result') {
        must(waiting.delete(block.tool_use_id), `${where}: a tool_result has no tool_use in the previous message`);
      } else if (role !== 'assistant') {
        must(waiting.size === 0, `${where}: tool_result blocks must come immediately after their tool_use`);
      } else if (block.type === 'tool_use') {
        must(!used.has(block.id), `${where}: tool_use ids must be unique`);
        used.add(block.id);
        waiting.add(block.id);
      }
    }
    must(role === 'assistant' || waiting.size === 0, `${where}: a tool_use has no tool_result`);
  });
}
