import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { planInference } from '../../packages/core/src/model/claude/pick-schema.ts';
import { longSystem, prompt, schema, setUp } from './fixtures.ts';

const action = (name, properties, { offered = true, required } = {}) => {
  return { name, schema: schema(properties, required), offered };
};
const layer = (name, actions, required = false) => ({ name, required, actions });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const gold = { gold: { type: 'integer', minimum: 1 } };
const layers = [layer('movement', [action('sit'), action('stand')]), layer('trade', [action('pay', gold)])];
const optionals = (count) => Object.fromEntries(many(count, (index) => [`note_${index}`, { type: 'string' }]));
const formatOf = ({ body }) => body.output_config.format.schema;

async function setUpPick(options, serverOptions) {
  const context = await setUp(options, serverOptions);
  const pick = (asked = layers, overrides = {}) => {
    return context.model.pick(prompt('inference', overrides), asked, context.request);
  };
  return { ...context, pick };
}

describe.each([
  ['an output format', {}, {}],
  ['a tool', { replyModel: 'qwen3' }, { flavour: 'llama.cpp' }],
])('picking through %s', (_name, options, serverOptions) => {
  it('asks of all layers at once', async () => {
    const { api, pick } = await setUpPick(options, serverOptions);
    api.infer({ picks: { movement: 'sit', trade: { action: 'pay', arguments: { gold: 2 } } } });
    expect(await pick()).toEqual({
      movement: { action: 'sit', arguments: {} },
      trade: { action: 'pay', arguments: { gold: 2 } },
    });
    expect(api.requests).toHaveLength(1);
    expect(api.refused).toEqual([]);
  });

  it('allows none, unless the layer is required', async () => {
    const { pick } = await setUpPick(options, serverOptions);
    const picks = await pick([...layers, layer('mood', [action('none')], true)]);
    expect(picks).toEqual({ mood: { action: 'none', arguments: {} } });
  });

  it('ignores a layer with no offer, and asks nothing when none has one', async () => {
    const { api, pick } = await setUpPick(options, serverOptions);
    const idle = [layer('mood', [action('smile', {}, { offered: false })], true), layer('empty', [], true)];
    expect(await pick(idle)).toEqual({});
    expect(api.requests).toHaveLength(0);
    expect(await pick([...layers, ...idle])).toEqual({});
    expect(api.refused).toEqual([]);
  });

  it.each([
    [{ fault: 'bad_json' }, 'model_failed'],
    [{ text: 'I would rather not.' }, 'model_failed'],
    [{ stop: 'max_tokens' }, 'model_failed'],
    [{ stop: 'schema_enforcement_failed' }, 'model_failed'],
    [{ stop: 'refusal' }, 'model_refused'],
  ])('fails on %o, and counts the request', async (answer, code) => {
    const { api, pick, spent } = await setUpPick({ ...options, retries: 0 }, serverOptions);
    api.infer(answer);
    await expect(pick()).rejects.toMatchObject({ code });
    expect(spent).toHaveLength(1);
  });
});

describe('the schema', () => {
  it('is the same whatever is offered', async () => {
    const { api, pick } = await setUpPick();
    await pick();
    await pick([layer('movement', [action('sit', {}, { offered: false }), action('stand')]), layers[1]]);
    expect(formatOf(api.requests[1])).toEqual(formatOf(api.requests[0]));
  });

  it('turns what the API refuses into description', async () => {
    const { api, pick } = await setUpPick();
    const { properties, required } = z.toJSONSchema(
      z.object({
        sides: z.int().min(2).describe('Faces'),
        why: z.enum(['luck', 'skill']).optional(),
        tags: z.array(z.string().max(9).regex(/(?=a)/)).min(2),
        minimum: z.object({ at: z.email().nullable() }),
      }),
    );
    await pick([layer('dice', [action('roll', properties, { required })])]);
    const sent = formatOf(api.requests[0]).properties.dice.anyOf[1].properties.arguments.properties;
    expect(sent.sides).toEqual({ type: 'integer', description: 'Faces (minimum: 2)' });
    expect(sent.why.enum).toEqual(['luck', 'skill']);
    expect(api.refused).toEqual([]);
  });

  it.each([
    ['unions', many(17, (index) => layer(`layer_${index}`, [action(`pay_${index}`, gold)]))],
    ['optionals', many(3, (at) => layer(`layer_${at}`, [action(`pay_${at}`, optionals(12), { required: [] })]))],
  ])('is split over two requests when it has too many %s', async (_name, asked) => {
    const last = asked.at(-1);
    const picks = { layer_0: 'pay_0', [last.name]: last.actions[0].name };
    const { api, pick } = await setUpPick({}, { script: () => ({ picks }) });
    expect(planInference(asked)).toEqual({ requests: 2, exceeded: [] });
    expect(Object.keys(await pick(asked))).toEqual(Object.keys(picks));
    expect(api.requests).toHaveLength(2);
    expect(api.refused).toEqual([]);
  });

  it('grows only by a name for each action with the same arguments', async () => {
    const { api, pick } = await setUpPick();
    const actions = many(300, (index) => action(`action_${index}`, index % 2 ? gold : {}));
    await pick([layer('default', actions)]);
    expect(formatOf(api.requests[0]).properties.default.anyOf).toHaveLength(2);
    expect(api.requests[0].tokens.input).toBeLessThan(1200);
  });

  it.each([
    ['optional', [action('other', optionals(25), { required: [] })]],
    ['unions', many(17, (at) => action(`a${at}`, { [`v${at}`]: { type: ['string', 'null'] } }))],
    ['size', many(500, (at) => action(`a${at}`, { [`v${at}`]: { type: 'string' } }, { offered: false }))],
    ['keywords', [action('other', { anything: {} })]],
  ])('leaves a layer over the %s limit to the prompt', async (limit, others) => {
    const { api, pick } = await setUpPick();
    const asked = [layer('trade', [action('pay', gold), ...others])];
    expect(planInference(asked)).toEqual({ requests: 1, exceeded: [{ layer: 'trade', limit }] });
    api.infer({ picks: { trade: { action: 'pay', arguments: { gold: 2 } } } });
    expect(await pick(asked)).toEqual({ trade: { action: 'pay', arguments: { gold: 2 } } });
    expect(api.requests[0].text).toContain('Arguments of pay: {"type":"object","properties":{"gold"');
    expect(api.requests[0].tokens.input).toBeLessThan(800);
    expect(api.refused).toEqual([]);
  });
});

it('falls back from a refused format to a tool, and then to asking for it', async () => {
  const { api, pick, warnings } = await setUpPick({}, { lacks: ['output_format', 'forced_tool'] });
  api.infer({ picks: { movement: 'sit' } });
  expect(await pick()).toEqual({ movement: { action: 'sit', arguments: {} } });
  expect(warnings.map(({ feature }) => feature)).toEqual(['outputFormat', 'forcedTool']);
});

it('reads JSON in text from a server that cannot force a tool', async () => {
  const { api, pick } = await setUpPick({ replyModel: 'qwen3' }, { flavour: 'llama.cpp' });
  api.infer('Here:\n```json\n{"movement": "Sit", "trade": {"action": "none"}}\n```');
  expect(await pick()).toEqual({ movement: { action: 'Sit', arguments: {} } });
});

it('leaves a record of free keys open in a tool, which is not compiled', async () => {
  const { api, pick } = await setUpPick({ replyModel: 'qwen3' }, { flavour: 'llama.cpp' });
  const shares = { type: 'object', additionalProperties: { type: 'number' } };
  await pick([layer('loot', [action('split', { shares })])]);
  expect(api.requests[0].text).toContain(JSON.stringify({ shares }));
});

it('caches the system prompt in busy play only', async () => {
  const { api, pick } = await setUpPick();
  for (const gap of [600, 1, 600, 60, 60, 60, 0]) {
    await pick(layers, { system: longSystem });
    api.advance(gap);
  }
  const use = ({ tokens }) => (tokens.cacheRead ? 'read' : tokens.cacheWrite5m ? 'write' : '-');
  expect(api.requests.map(use)).toEqual(['-', '-', '-', '-', '-', 'write', 'read']);
});
