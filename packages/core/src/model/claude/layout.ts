import type { Anthropic } from '@anthropic-ai/sdk';
import type { Prompt, Tail } from '../model.ts';
import { breakpoints, type Caching } from './caching.ts';
import type { Traits } from './models.ts';

export type Params = Anthropic.Beta.Messages.MessageCreateParamsStreaming;
export type Message = Anthropic.Beta.BetaMessageParam;
export type Block = Anthropic.Beta.BetaContentBlockParam;
export type ToolChange = Anthropic.Beta.BetaRequestToolAdditionBlock | Anthropic.Beta.BetaRequestToolRemovalBlock;
type Text = Anthropic.Beta.BetaTextBlockParam;
type Turn = { role: 'user' | 'assistant'; content: Block[] };

/** The API refuses blank text, so that gives no block. */
export function textBlocks(text: string): Text[] {
  return text.trim() ? [{ type: 'text', text }] : [];
}

/** What every kind of request has: settings, the system prompt, the history and the tail, in that order. */
export function layOut(prompt: Prompt, traits: Traits, caching?: Caching, toolChanges: ToolChange[] = []): Params {
  const mark = caching && ({ type: 'ephemeral', ttl: caching.lifetime } as const);
  // Only a reply's history is ever sent again.
  const marked = prompt.kind === 'reply' ? breakpoints(prompt.history) : [];
  const turns: Turn[] = [];
  prompt.history.forEach((line, index) => {
    const [block] = textBlocks(line.text);
    if (!block) return;
    if (marked.includes(index)) block.cache_control = mark;
    const role = line.from === 'character' ? 'assistant' : 'user';
    const turn = turns.at(-1);
    if (turn?.role === role) turn.content.push(block);
    else turns.push({ role, content: [block] });
  });
  if (turns[0]?.role === 'assistant') turns.unshift({ role: 'user', content: textBlocks('(The scene opens.)') });
  const lastWords = turns.at(-1)?.role === 'user' ? turns.pop()?.content : undefined;
  return {
    model: traits.id,
    stream: true,
    max_tokens: prompt.maxTokens + traits.headroom,
    thinking: traits.thinking,
    output_config: traits.effort && { effort: traits.effort },
    system: prompt.system.trim() ? [{ type: 'text', text: prompt.system, cache_control: mark }] : undefined,
    messages: [...turns, ...withTail(lastWords ?? [], prompt.tail, traits, toolChanges)],
  };
}

/** Ends the user's turn with a tail. There always is such a turn, as the API refuses to continue its own. */
export function withTail(turn: Block[], tail: Tail, traits: Traits, toolChanges: ToolChange[]): Message[] {
  const stable = traits.features.includes('stableLayout');
  const direction = textBlocks(tail.direction);
  const tagged = stable ? [] : direction.flatMap(({ text }) => textBlocks(`<direction>\n${text}\n</direction>`));
  const content = [...turn, ...textBlocks(tail.situation), ...tagged];
  const user: Message = { role: 'user', content: content.length > 0 ? content : textBlocks('(Go on.)') };
  const system = stable ? [...direction, ...toolChanges] : [];
  return system.length > 0 ? [user, { role: 'system', content: system }] : [user];
}
