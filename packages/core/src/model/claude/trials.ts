import type { ModelRequest, Prompt, ReplyPrompt, Round, Schema, Tool, Toolbox, Usage } from '../model.ts';
import type { Connection } from './connection.ts';
import { type Fault, faultOf } from './faults.ts';
import type { Feature } from './models.ts';
import { pick } from './pick.ts';
import { reply } from './reply.ts';

/** The outcome of one check. One that failed says how to mend it. */
export type Finding = { name: string; ok: boolean; detail: string; remedy?: string };

export function failed(name: string, { problem, remedy }: Fault): Finding {
  return { name, ok: false, detail: problem, remedy };
}

const noArguments: Schema = { type: 'object', properties: {}, required: [] };
const tools: Tool[] = [
  { name: 'ring_bell', description: 'Rings the bell.', schema: noArguments, presence: 'sometimes' },
  { name: 'wave', description: 'Waves at the guest.', schema: noArguments, presence: 'runtime' },
];

function scene(kind: Prompt['kind'], direction: string): Prompt {
  return {
    kind,
    system: 'You keep an inn, in a short roleplay.',
    history: [{ from: 'world', text: 'Guest: Good evening. Here are 2 coins. Please ring the bell.' }],
    tail: { direction, situation: 'The guest is at the counter.' },
    maxTokens: 200,
  };
}

function replyScene(direction: string, toolbox: Toolbox): ReplyPrompt {
  const prompt = scene('reply', direction);
  // Some models cache nothing under 4,096 tokens.
  const padding = Array.from({ length: 500 }, (_, room) => `Room ${room} has a bed and a wash stand.`).join('\n');
  return { ...prompt, kind: 'reply', system: `${prompt.system}\n${padding}`, toolbox, rounds: [], gaps: [] };
}

/** Tries, with real requests, each thing that the layout takes on trust. */
export async function runTrials(connection: Connection): Promise<Finding[]> {
  const spent: Usage[] = [];
  const request = { signal: new AbortController().signal, spend: (usage: Usage): number => spent.push(usage) };
  const findings: Finding[] = [];
  const trials = [
    { name: 'Reply', model: connection.replyModel, run: tryReplies(connection, request, spent) },
    { name: 'Action schema', model: connection.inferenceModel, run: tryInference(connection, request) },
  ];
  for (const { name, model, run } of trials) {
    try {
      for await (const finding of run) findings.push(finding);
    } catch (error) {
      findings.push(failed(name, faultOf(error, model, connection)));
    }
  }
  const dollars = spent.reduce((sum, usage) => sum + usage.dollars, 0);
  return [...findings, { name: 'Cost', ok: true, detail: `${spent.length} requests, about $${dollars.toFixed(3)}.` }];
}

async function* tryReplies(connection: Connection, request: ModelRequest, spent: Usage[]): AsyncGenerator<Finding> {
  const model = connection.replyModel;
  const { caches, features } = connection.traits(model);
  const withdrawn = { tools: tools.slice(0, 1), offered: [] };
  const opening = replyScene('Greet the guest in one short sentence, then call ring_bell.', {
    tools,
    offered: ['ring_bell', 'wave'],
  });
  const round = await hear(connection, opening, request);
  if (round.calls.length > 0) {
    const results = round.calls.map(({ id }) => ({ id, text: 'It rings.', failed: false }));
    const tail = { direction: 'Say one more sentence.', situation: '' };
    await hear(connection, { ...opening, rounds: [{ ...round, results, tail, toolbox: withdrawn }] }, request);
  }
  const stable = stillHas(connection, model, 'stableLayout');
  // The plain layout loses its cache when the tools change, by design.
  await hear(connection, replyScene('Say good night.', stable ? withdrawn : opening.toolbox), request);

  yield features.includes('stableLayout')
    ? verdict('Layout', stable, 'The cache-stable layout was accepted.', {
        detail: 'The cache-stable layout was refused, so the plain one is used.',
        remedy: 'Play works, but costs more. A gateway must pass on the anthropic-beta header and system messages.',
      })
    : { name: 'Layout', ok: true, detail: `${model} uses the plain layout.` };
  const read = spent.at(-1)?.cacheRead ?? 0;
  if (caches) {
    yield verdict('Prompt cache', read > 0, `A later turn read ${read} tokens from the cache.`, {
      detail: 'A later turn read nothing from the cache.',
      remedy: 'Play works, but costs several times more. A gateway must pass on cache_control.',
    });
  }
  yield verdict('Tool call', round.calls.length > 0, 'The model called a tool and took its result.', {
    detail: `${model} did not call the tool that it was told to.`,
    remedy: 'Choose a reply model that supports tools. Start llama.cpp with --jinja.',
  });
  if (round.calls.length === 0) return;
  yield verdict('Text before a tool call', round.text.trim() !== '', 'It arrived as text.', {
    detail: 'None arrived: the model skipped it, or the API turned it into thinking.',
    remedy: 'Play works, but characters will speak only after their tool calls.',
  });
}

async function* tryInference(connection: Connection, request: ModelRequest): AsyncGenerator<Finding> {
  const model = connection.inferenceModel;
  const compiles = stillHas(connection, model, 'outputFormat');
  const coins: Schema = { type: 'object', properties: { coins: { type: 'integer', minimum: 1 } }, required: ['coins'] };
  const layers = [
    { name: 'trade', required: false, actions: [{ name: 'pay', schema: coins, offered: true }] },
    { name: 'movement', required: false, actions: [{ name: 'leave', schema: noArguments, offered: true }] },
  ];
  const question = 'Which actions did the guest take? trade: pay, to hand over coins. movement: leave, to go out.';
  const picks = await pick(connection, scene('inference', question), layers, request);
  if (compiles) {
    yield verdict('Action schema', stillHas(connection, model, 'outputFormat'), 'The schema compiled.', {
      detail: 'The output format was refused, so actions are picked through a tool.',
      remedy: 'Play works, but more picks may be asked for twice. A gateway must pass on output_config.',
    });
  }
  yield verdict('Action pick', picks.trade?.action.toLowerCase() === 'pay', 'An obvious action was picked.', {
    detail: `${model} missed an obvious action.`,
    remedy: 'Choose a stronger inference model, and measure it with stageflag eval.',
  });
}

async function hear(
  connection: Connection,
  prompt: ReplyPrompt,
  request: ModelRequest,
): Promise<Pick<Round, 'text' | 'calls' | 'native'>> {
  let text = '';
  for await (const event of reply(connection, prompt, request)) {
    if (event.type === 'end') return { text, calls: event.calls, native: event.native };
    text += event.delta;
  }
  return { text, calls: [] };
}

function stillHas(connection: Connection, model: string, feature: Feature): boolean {
  return connection.traits(model).features.includes(feature);
}

function verdict(name: string, ok: boolean, detail: string, otherwise: { detail: string; remedy: string }): Finding {
  return ok ? { name, ok, detail } : { name, ok, ...otherwise };
}
