import type { Anthropic } from '@anthropic-ai/sdk';
import type { ToolCall } from '../model.ts';
import { Fault, tryAgain } from './faults.ts';
import type { Block } from './layout.ts';

/** A block as it opened, and its text, thinking or JSON so far. */
export type Draft = { start: Anthropic.Beta.BetaContentBlock; body: string; signature?: string };

/** A finished response. `blocks` is all of it, in the form in which it may be sent back. */
export type Answer = { text: string; calls: ToolCall[]; cut: boolean; blocks: Block[] };

export function answerOf(drafts: Draft[], stop: Anthropic.Beta.BetaStopReason, model: string): Answer {
  if (stop === 'refusal') {
    throw new Fault('model_refused', `${model} declined to write this.`, 'Undo or reword the last message.');
  }
  if (stop === 'schema_enforcement_failed') throw unreadable(model, 'an answer outside its schema');
  // Under any other stop reason a call may be cut short, and yet look whole.
  const meant = drafts.filter(({ start }) => start.type !== 'tool_use' || stop === 'tool_use');
  const blocks = meant.flatMap((draft) => blocksOf(draft, model));
  return {
    text: blocks.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    calls: blocks.filter((block) => block.type === 'tool_use').map(({ id, name, input }) => ({ id, name, input })),
    cut: stop === 'max_tokens' || stop === 'model_context_window_exceeded',
    blocks,
  };
}

export function unreadable(model: string, what: string): Fault {
  return new Fault('model_failed', `${model} gave ${what}.`, tryAgain, true);
}

/** Undefined for anything but a JSON object. */
export function objectIn(json: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function blocksOf({ start, body, signature }: Draft, model: string): Block[] {
  switch (start.type) {
    case 'text':
      return body.trim() ? [{ type: 'text', text: body }] : [];
    case 'thinking':
      return [{ type: 'thinking', thinking: start.thinking + body, signature: signature ?? start.signature ?? '' }];
    case 'redacted_thinking':
      return [start];
    case 'tool_use': {
      const input = body ? objectIn(body) : (start.input ?? {});
      if (!input) throw unreadable(model, 'a malformed tool call');
      return [{ type: 'tool_use', id: start.id, name: start.name, input }];
    }
    default:
      return [];
  }
}
