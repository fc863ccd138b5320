import { Anthropic } from '@anthropic-ai/sdk';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startMessages } from '../support/messages/server.ts';

const user = (content) => ({ role: 'user', content });
const assistant = (content) => ({ role: 'assistant', content });
const system = (content) => ({ role: 'system', content });
const text = (words, ttl) => ({ type: 'text', text: words, cache_control: ttl && { type: 'ephemeral', ttl } });
const tokens = (count, ttl) => text('word'.repeat(count), ttl);
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const hi = user('Hi.');
const roll = { name: 'roll', input_schema: { type: 'object', additionalProperties: false } };
const use = { type: 'tool_use', id: 'a', name: 'roll', input: {} };
const result = (id = 'a') => ({ type: 'tool_result', tool_use_id: id, content: '6' });
const removal = (name) => system([{ type: 'tool_removal', tool: { type: 'tool_reference', name } }]);
const inline = system([{ type: 'tool_addition', tool: { type: 'tool_definition', definition: roll } }]);
const betas = ['mid-conversation-tool-changes-2026-07-01'];
const format = (schema) => ({ output_config: { format: { type: 'json_schema', schema } } });
const fields = (count, schema) => {
  const properties = Object.fromEntries(many(count, (index) => [`p${index}`, schema]));
  return format({ type: 'object', properties, additionalProperties: false });
};

async function setUp(options) {
  const api = await startMessages(options);
  onTestFinished(() => api.close());
  const client = new Anthropic({ baseURL: api.url, apiKey: api.key, maxRetries: 0 });
  const base = { model: 'claude-sonnet-5-5', max_tokens: 100, messages: [hi] };
  const send = (params, requestOptions) => client.beta.messages.create({ ...base, ...params }, requestOptions);
  const charge = (params) => send(params).then(() => api.requests.at(-1).tokens);
  return { api, client, base, send, charge };
}

it.each([
  ['temperature', { temperature: 1 }],
  ['Unrecognized key', { colour: 'red' }],
  ['non-whitespace', { messages: [user(' ')] }],
  ['must not be empty', { messages: [user([])] }],
  ['surrogate', { messages: [user('\ud83c')] }],
  ['first message', { messages: [assistant('Hm.'), hi] }],
  ['prefill', { messages: [hi, assistant('Well')] }],
  ['must follow a user turn', { messages: [hi, assistant('Hm.'), system('Now.')] }],
  ['must be last', { messages: [hi, system('Now.'), hi] }],
  ['is not supported', { model: 'claude-haiku-4-5', messages: [hi, system('Now.')] }],
  ['immediately after', { messages: [hi, assistant([use]), user([text('First.'), result()])] }],
  ['has no tool_result', { messages: [hi, assistant([use, { ...use, id: 'b' }]), user([result()])] }],
  ['has no tool_use', { messages: [user([result()])] }],
  ['requires anthropic-beta', { tools: [roll], messages: [hi, removal('roll')] }],
  ['inline-tools', { betas, messages: [hi, inline] }],
  ['tool_reference_unresolved', { betas, tools: [roll], messages: [hi, removal('sing')] }],
  ['defer_loading', { tools: [{ ...roll, defer_loading: true }] }],
  ['tools.0.name', { tools: [{ ...roll, name: 'roll dice' }] }],
  ['tool_choice', { tools: [roll], tool_choice: { type: 'any' } }],
  ['thinking.type', { thinking: { type: 'disabled' } }],
  ['needs thinking', { thinking: { type: 'between_tools' }, output_config: { effort: 'max' } }],
  ['maximum of 4', { system: many(5, () => text('A', '5m')) }],
  ['1h block', { system: [text('A', '5m'), text('B', '1h')] }],
  ['closed', format({ type: 'object' })],
  ['minimum', fields(1, { type: 'integer', minimum: 1 })],
  ['Recursive', fields(1, { $ref: '#' })],
  ['optional parameters', fields(25, { type: 'string' })],
  ['union-typed', fields(17, { type: ['string', 'null'] })],
  ['strict tools', { tools: many(21, (index) => ({ ...roll, name: `t${index}`, strict: true })) }],
])('answers 400: %s', async (words, params) => {
  const { send } = await setUp();
  await expect(send(params)).rejects.toMatchObject({ status: 400, message: expect.stringContaining(words) });
});

it('binds thinking to its history', async () => {
  const { api, send } = await setUp({ script: () => ({ thinking: 'Hm.', calls: [{ name: 'roll' }] }) });
  const messages = [hi];
  for (let round = 0; round < 3; round++) {
    const { content } = await send({ tools: [roll], messages });
    messages.push(assistant(content), user([result(content[1].id)]));
  }
  const without = (index) => messages.with(index, assistant(messages[index].content.slice(1)));
  await send({ tools: [roll], messages: without(1) });
  await send({ tools: [roll], messages: without(5) });
  expect(api.refused).toEqual([]);
  const altered = messages.with(1, assistant([{ ...messages[1].content[0], thinking: '' }, messages[1].content[1]]));
  for (const change of [{ messages: without(3) }, { messages: altered }, { system: 'New.' }, { tools: [] }]) {
    await expect(send({ tools: [roll], messages, ...change })).rejects.toThrow('invalid signature');
  }
});

it("streams what the SDK's own helper can assemble", async () => {
  const { api, client, base } = await setUp();
  api.reply({ thinking: 'Hm.', text: 'Fine, then.', deltas: 3, calls: [{ name: 'roll', input: { sides: 6 } }] });
  const deltas = [];
  const stream = client.messages.stream(base).on('text', (delta) => deltas.push(delta));
  expect(await stream.finalMessage()).toMatchObject({
    content: [{ thinking: 'Hm.' }, { text: 'Fine, then.' }, { name: 'roll', input: { sides: 6 } }],
    stop_reason: 'tool_use',
  });
  expect(deltas).toHaveLength(3);
});

it('serves a client on the older API version', async () => {
  const { api, base } = await setUp();
  const headers = { 'x-api-key': api.key, 'anthropic-version': '2023-06-01' };
  const body = JSON.stringify({ ...base, temperature: 1, tools: [roll], tool_choice: { type: 'auto' } });
  expect((await fetch(`${api.url}/v1/messages`, { method: 'POST', headers, body })).status).toBe(200);
});

describe('the bill', () => {
  const marked = { system: [tokens(1000, '5m')] };

  it('prices writes, reads, input and output', async () => {
    const { api, send } = await setUp({ script: () => 'word'.repeat(10) });
    const params = { system: [tokens(1000, '1h'), tokens(2000, '5m')], messages: [user([tokens(100)])] };
    await send(params);
    await send(params);
    expect(api.requests.map(({ dollars }) => Math.round(dollars * 1e6))).toEqual([4000 + 5000 + 300, 300 + 300]);
  });

  it('leaves a short prefix uncached', async () => {
    const { charge } = await setUp();
    expect(await charge({ system: [tokens(511, '5m')] })).toMatchObject({ input: 512, cacheWrite5m: 0 });
  });

  it('renews an entry on each read, and lets it lapse', async () => {
    const { api, charge } = await setUp();
    const reads = [];
    for (const gap of [0, 299, 299, 300]) {
      api.advance(gap);
      reads.push((await charge(marked)).cacheRead);
    }
    expect(reads).toEqual([0, 1000, 1000, 0]);
  });

  it.each([
    [19, 1000],
    [20, 0],
  ])('after %i new blocks reads %i tokens', async (count, read) => {
    const { charge } = await setUp();
    await charge({ messages: [user([tokens(1000, '5m')])] });
    const added = [...many(count - 1, () => text('A')), text('B', '5m')];
    expect((await charge({ messages: [user([tokens(1000), ...added])] })).cacheRead).toBe(read);
  });

  it.each([
    [{ tools: [roll] }, 0],
    [{ model: 'claude-opus-5-5' }, 0],
    [fields(1, { type: 'string' }), 0],
    [{ output_config: { effort: 'low' } }, 1000],
    [{}, 2000],
  ])('after a change of %j reads %i tokens', async (change, read) => {
    const { charge } = await setUp();
    const params = { ...marked, messages: [user([tokens(1000, '5m')])] };
    await charge(params);
    expect((await charge({ ...params, ...change })).cacheRead).toBe(read);
  });

  it('charges a request that is aborted before its response, and shares nothing of it', async () => {
    const { api, send, charge } = await setUp();
    const controller = new AbortController();
    api.reply({ fault: 'hang' });
    const first = send(marked, { signal: controller.signal }).catch(() => {});
    await vi.waitFor(() => expect(api.requests).toHaveLength(1), 10_000);
    expect(await charge(marked)).toMatchObject({ cacheRead: 0, cacheWrite5m: 1000 });
    controller.abort();
    await first;
    expect(api.requests[0].tokens).toMatchObject({ cacheWrite5m: 1000, output: 0 });
  });

  it('counts the output schema as input', async () => {
    const { charge } = await setUp();
    expect((await charge(fields(20, { type: 'string' }))).input).toBeGreaterThan(100);
  });
});
