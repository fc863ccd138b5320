import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { probeClaude } from '../../packages/core/src/model/claude/probe.ts';
import { setUp } from './fixtures.ts';

function obliging({ kind, results, tools }) {
  if (kind === 'inference') return { picks: { trade: { action: 'pay', arguments: { coins: 2 } } } };
  return tools.includes('ring_bell') && !results.length ? { text: 'Evening.', calls: [{ name: 'ring_bell' }] } : 'Bye.';
}

async function probe(options = {}, serverOptions = {}, depth = {}) {
  const { api } = await setUp({}, { script: obliging, ...serverOptions });
  const findings = await probeClaude({ baseURL: api.url, apiKey: api.key, ...options }, depth);
  const failures = findings.filter(({ ok }) => !ok);
  for (const { remedy } of failures) expect(remedy).toBeTruthy();
  return { api, names: findings.map(({ name }) => name), failed: failures.map(({ name }) => name) };
}

describe('the quick probe', () => {
  it('checks the key and both models for free', async () => {
    const { api, names, failed } = await probe();
    expect(names).toEqual(['API key', 'Reply model', 'Inference model']);
    expect([failed, api.requests]).toEqual([[], []]);
  });

  it.each([
    [{ apiKey: 'wrong' }, 'API key'],
    [{ inferenceModel: 'claude-hiku' }, 'Inference model'],
    [{ baseURL: 'nonsense' }, 'Model options'],
  ])('reports %o once', async (options, name) => {
    expect((await probe(options)).failed).toEqual([name]);
  });

  it('reports a missing key', async () => {
    for (const name of ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'ANTHROPIC_BASE_URL']) vi.stubEnv(name, '');
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await probeClaude()).toMatchObject([{ name: 'API key', ok: false }]);
  });

  it('reports a server that is down', async () => {
    const { api } = await setUp();
    await api.close();
    expect(await probeClaude({ baseURL: api.url, apiKey: api.key })).toMatchObject([
      { name: 'Model server', ok: false },
    ]);
  });

  it('lets a server without the Models API pass', async () => {
    expect((await probe({ replyModel: 'qwen3' }, { flavour: 'llama.cpp' })).failed).toEqual([]);
  });
});

describe('the thorough probe', () => {
  const thorough = { thorough: true };

  it('tries each assumption, in four requests', async () => {
    const { api, names, failed } = await probe({}, {}, thorough);
    expect(names).toEqual(
      expect.arrayContaining(['Layout', 'Prompt cache', 'Text before a tool call', 'Action schema']),
    );
    expect([failed, api.refused]).toEqual([[], []]);
    expect(api.requests).toHaveLength(4);
    expect(api.bill()).toBeLessThan(0.02);
  });

  it('passes on a local server', async () => {
    expect((await probe({ replyModel: 'qwen3' }, { flavour: 'llama.cpp' }, thorough)).failed).toEqual([]);
  });

  let clock = 0;
  const converted = { thinking: 'Greeting the guest.', calls: [{ name: 'ring_bell' }] };
  it.each([
    [['Layout'], { lacks: ['inline_tools'] }],
    [['Action schema'], { lacks: ['output_format'] }],
    [['Prompt cache'], { now: () => 3_600_000 * clock++ }],
    [['Text before a tool call'], { script: (request) => (obliging(request).calls ? converted : obliging(request)) }],
    [['Tool call', 'Action pick'], { script: undefined }],
    [['Reply', 'Action schema'], { script: () => ({ fault: 'spend_limit' }) }],
  ])('reports %j', async (names, serverOptions) => {
    expect((await probe({}, serverOptions, thorough)).failed).toEqual(names);
  });
});
