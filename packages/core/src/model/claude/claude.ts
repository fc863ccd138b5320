import type { Model, ModelRequest, Prompt } from '../model.ts';
import { unreadable } from './answer.ts';
import { type ClaudeOptions, Connection } from './connection.ts';
import { complete } from './exchange.ts';
import type { Attempt } from './gathering.ts';
import { layOut } from './layout.ts';
import type { Traits } from './models.ts';
import { pick } from './pick.ts';
import { reply } from './reply.ts';

export type { ClaudeOptions };

/**
 * The model for `createEngine`: Claude, or any server that speaks the Messages API. Throws `model_key` at once if
 * Anthropic's own API is meant and there is no key.
 *
 * @example
 * claude(); // with ANTHROPIC_API_KEY set
 * claude({ baseURL: 'http://localhost:11434', replyModel: 'qwen3' }); // Ollama
 */
export function claude(options: ClaudeOptions = {}): Model {
  const connection = new Connection(options);
  return {
    reply: (prompt, request) => reply(connection, prompt, request),
    pick: (prompt, layers, request) => pick(connection, prompt, layers, request),
    write: (prompt, request) => write(connection, prompt, request),
  };
}

/** Text that reaches `maxTokens` is returned as far as it got. */
async function write(connection: Connection, prompt: Prompt, request: ModelRequest): Promise<string> {
  const model = prompt.model ?? (prompt.kind === 'summary' ? connection.inferenceModel : connection.replyModel);
  const build = (traits: Traits): Attempt => ({ params: layOut(prompt, traits), caching: undefined });
  const { text } = await complete(connection, { model, build }, request);
  if (!text) throw unreadable(model, `an empty ${prompt.kind}`);
  return text.trim();
}
