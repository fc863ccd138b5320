import Anthropic from '@anthropic-ai/sdk';
import { z } from 'zod';
import { type Scene, TOOL_ARGUMENTS, TOOL_RESULT } from '../support/scene.ts';

type Message = Anthropic.MessageParam & { content: string };
type Layer = Scene['layers'][number];

/** The mean of the 6,000 to 12,000 tokens that stageflag holds by default, at four characters each. */
const WINDOW_CHARACTERS = 36_000;
const RECENT_MESSAGES = 6;
const RULES = `You play a character in a group chat. Write that character's next message and nothing else. Never speak, \
act or decide for a player. Write speech plainly and actions in asterisks. Call a tool when one covers what is happening, \
and never invent its result.`;

/**
 * The usual way to build this on Anthropic's SDK, with the same models and the API's caching on: one short request for
 * each layer in turn, contexts in the system prompt, tools filtered for each turn, and a sliding window with no summary.
 */
export function callPerLayer(
  scene: Scene,
  baseURL: string,
  apiKey: string,
): (text: string, onText?: () => void) => Promise<void> {
  const client = new Anthropic({ baseURL, apiKey });
  const flags = new Map<string, string>();
  const history: Message[] = [];
  const isSet = (flag?: string): boolean => [...flags.values()].includes(flag ?? '');
  const { $schema, ...schema } = z.toJSONSchema(z.object(TOOL_ARGUMENTS));

  async function infer({ name, actions }: Layer): Promise<void> {
    const offered = actions.filter(({ flag }) => !isSet(flag));
    const choice = {
      type: 'object',
      properties: { action: { enum: ['none', ...offered.map((action) => action.name)] } },
      required: ['action'],
      additionalProperties: false,
    };
    const answer = await client.messages.create({
      model: 'claude-haiku-5-5',
      max_tokens: 100,
      thinking: { type: 'disabled' },
      system: `Pick the action that fits the last message, or none.\n${offered.map((action) => `${action.name}: ${action.description}`).join('\n')}`,
      messages: [
        {
          role: 'user',
          content: history
            .slice(-RECENT_MESSAGES)
            .map(({ content }) => content)
            .join('\n'),
        },
      ],
      output_config: {
        format: {
          type: 'json_schema',
          schema: { type: 'object', properties: { [name]: choice }, required: [name], additionalProperties: false },
        },
      },
    });
    const picked = JSON.parse(answer.content.find((block) => block.type === 'text')?.text ?? '{}')[name]?.action;
    const flag = offered.find((action) => action.name === picked)?.flag;
    if (flag) flags.set(name, flag);
  }

  async function reply(speaker: string, onText?: () => void): Promise<string> {
    const cast = scene.characters.map(({ name, description }) => `${name}: ${description}`);
    const contexts = scene.layers.flatMap(({ actions }) =>
      actions.filter(({ flag }) => isSet(flag)).map(({ context }) => context),
    );
    const messages: Anthropic.MessageParam[] = [...history];
    let said = '';
    for (;;) {
      const stream = client.messages.stream({
        model: 'claude-sonnet-5-5',
        max_tokens: 1024,
        thinking: { type: 'between_tools' },
        output_config: { effort: 'low' },
        cache_control: { type: 'ephemeral' },
        tools: scene.tools
          .filter(({ flag }) => !isSet(flag))
          .map(({ name, description }) => ({ name, description, input_schema: { ...schema, type: 'object' } })),
        system: [
          { type: 'text', text: [RULES, scene.premise, ...cast].join('\n\n'), cache_control: { type: 'ephemeral' } },
          { type: 'text', text: [`You are ${speaker}.`, ...contexts].join('\n'), cache_control: { type: 'ephemeral' } },
        ],
        messages,
      });
      stream.on('text', (delta) => {
        said += delta;
        onText?.();
      });
      const { content } = await stream.finalMessage();
      const calls = content.filter((block) => block.type === 'tool_use');
      if (calls.length === 0) return said;
      messages.push(
        { role: 'assistant', content },
        {
          role: 'user',
          content: calls.map(({ id }) => ({ type: 'tool_result', tool_use_id: id, content: TOOL_RESULT })),
        },
      );
    }
  }

  return async (text, onText) => {
    history.push({ role: 'user', content: `Ana: ${text}` });
    while (history.reduce((sum, { content }) => sum + content.length, 0) > WINDOW_CHARACTERS) history.splice(0, 2);
    for (const layer of scene.layers.filter(({ timing }) => timing !== 'afterCharacter')) await infer(layer);
    const speaker = scene.characters.find(({ name }) => text.includes(name))?.name ?? '';
    history.push({ role: 'assistant', content: `${speaker}: ${await reply(speaker, onText)}` });
    for (const layer of scene.layers.filter(({ timing }) => timing === 'afterCharacter')) await infer(layer);
  };
}
