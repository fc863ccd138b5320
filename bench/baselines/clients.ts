import { createAnthropic } from '@ai-sdk/anthropic';
import Anthropic from '@anthropic-ai/sdk';
import { stepCountIs, streamText, tool } from 'ai';
import { z } from 'zod';
import { type Scene, TOOL_ARGUMENTS, TOOL_RESULT } from '../support/scene.ts';

export type Endpoint = { url: string; key: string };
export type History = { role: 'user' | 'assistant'; content: string }[];

/** Streams one reply with its tool loop, and stores nothing. Returns its text. */
export type Client = (history: History) => Promise<string>;

const MODEL = 'claude-sonnet-5-5';

function systemOf({ premise, characters }: Scene): string {
  return [premise, ...characters.map(({ description }) => description)].join('\n\n');
}

export function vercelClient(scene: Scene, { url, key }: Endpoint): Client {
  const model = createAnthropic({ baseURL: `${url}/v1`, apiKey: key })(MODEL);
  const system = systemOf(scene);
  const inputSchema = z.object(TOOL_ARGUMENTS);
  const tools = Object.fromEntries(
    scene.tools.map(({ name, description }) => [
      name,
      tool({ description, inputSchema, execute: async () => TOOL_RESULT }),
    ]),
  );
  return async (messages) => {
    let text = '';
    for await (const delta of streamText({
      model,
      system,
      tools,
      messages,
      maxOutputTokens: 1024,
      stopWhen: stepCountIs(8),
    }).textStream)
      text += delta;
    return text;
  };
}

/** The floor: the least that any program on Anthropic's SDK can do. */
export function rawClient(scene: Scene, { url, key }: Endpoint): Client {
  const client = new Anthropic({ baseURL: url, apiKey: key });
  const system = systemOf(scene);
  const { $schema, ...schema } = z.toJSONSchema(z.object(TOOL_ARGUMENTS));
  const tools = scene.tools.map(({ name, description }) => ({
    name,
    description,
    input_schema: { ...schema, type: 'object' as const },
  }));
  return async (history) => {
    const messages: Anthropic.MessageParam[] = [...history];
    for (let text = ''; ; ) {
      let call: Anthropic.ToolUseBlock | undefined;
      let json = '';
      const stream = await client.messages.create({
        model: MODEL,
        max_tokens: 1024,
        thinking: { type: 'between_tools' },
        output_config: { effort: 'low' },
        system,
        tools,
        messages,
        stream: true,
      });
      for await (const event of stream) {
        if (event.type === 'content_block_start' && event.content_block.type === 'tool_use') call = event.content_block;
        if (event.type === 'content_block_delta' && event.delta.type === 'text_delta') text += event.delta.text;
        if (event.type === 'content_block_delta' && event.delta.type === 'input_json_delta')
          json += event.delta.partial_json;
      }
      if (!call) return text;
      messages.push(
        {
          role: 'assistant',
          content: [
            { type: 'text', text },
            { type: 'tool_use', id: call.id, name: call.name, input: JSON.parse(json) },
          ],
        },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: call.id, content: TOOL_RESULT }] },
      );
    }
  };
}
