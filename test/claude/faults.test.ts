import { getEventListeners, once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { claude } from '../../packages/core/src/model/claude/claude.ts';
import { longSystem, prompt, replyPrompt, setUp } from './fixtures.ts';

const roll = { name: 'roll', input: { sides: 20, why: 'luck' } };
const failure = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

afterEach(() => vi.unstubAllEnvs());

describe('before any text', () => {
  it.each([
    { fault: 'rate_limit', retryAfter: 0 },
    { fault: 'overloaded', retryAfter: 0 },
    { fault: 'server_error', retryAfter: 0 },
    { fault: 'error_event', after: 0 },
    { fault: 'drop', after: 0 },
    { fault: 'close', after: 0 },
    { fault: 'bad_json', calls: [roll] },
  ])('$fault is tried again', async (answer) => {
    const { api, say, dollars } = await setUp();
    api.reply(answer, 'Second time.');
    expect(await say()).toMatchObject({ text: 'Second time.', calls: [] });
    expect(dollars()).toBeCloseTo(api.bill(), 10);
  });

  it.each([
    [{ fault: 'rate_limit', retryAfter: 0 }, 'model_busy', 3],
    [{ fault: 'rate_limit', retryAfter: 3600 }, 'model_busy', 1],
    [{ fault: 'server_error', retryAfter: 0 }, 'model_failed', 3],
    [{ fault: 'spend_limit' }, 'model_failed', 1],
    [{ error: { status: 400, message: 'Your credit balance is too low.' } }, 'model_failed', 1],
    [{ error: { status: 403, message: 'Forbidden' } }, 'model_key', 1],
  ])('%o ends as %s after %i tries, at no cost', async (answer, code, tries) => {
    const { api, say, spent } = await setUp({}, { script: () => answer });
    await expect(say()).rejects.toMatchObject({ code });
    expect(api.requests).toHaveLength(tries);
    expect(spent).toEqual([]);
  });
});

describe('after some text', () => {
  it.each([
    [{ fault: 'error_event' }, 'model_busy'],
    [{ fault: 'drop' }, 'model_unreachable'],
    [{ fault: 'close' }, 'model_unreachable'],
    [{ stop: 'refusal' }, 'model_refused'],
    [{ fault: 'bad_json', calls: [roll] }, 'model_failed'],
  ])('%o throws %s, and is still paid for', async (answer, code) => {
    const { api, say, spent } = await setUp();
    api.reply({ text: 'Well, as I was saying', ...answer });
    await expect(say()).rejects.toMatchObject({ code });
    expect(api.requests).toHaveLength(1);
    expect(spent).toMatchObject([{ input: api.requests[0].tokens.input, output: api.requests[0].tokens.output }]);
  });
});

describe('a stall', () => {
  it.each(['hang', 'stall', 'pings'])('by %s is given up, and counted', async (fault) => {
    const { api, say, spent } = await setUp({ stallSeconds: 0.2, retries: 0 });
    api.reply({ text: 'Well', fault });
    await expect(say()).rejects.toMatchObject({ code: 'model_stalled' });
    expect(spent[0].dollars).toBeGreaterThan(0);
  });

  it('is not what a slow reader causes', async () => {
    const { api, model, request } = await setUp({ stallSeconds: 1 });
    api.reply({ text: ['Slowly.'] });
    const types = [];
    for await (const { type } of model.reply(replyPrompt(), request)) {
      types.push(type);
      if (type === 'text') await sleep(1200);
    }
    expect(types).toEqual(['text', 'end']);
  });
});

it.each([{ fault: 'cut_call' }, { stop: 'max_tokens' }, { stop: 'end_turn' }])('drops a call under %o', async (end) => {
  const { api, say } = await setUp();
  api.reply({ text: 'Fine.', calls: [roll], ...end });
  expect(await say()).toMatchObject({ text: 'Fine.', calls: [] });
});

it('hands on an empty reply, as asking again does not help', async () => {
  const { api, say } = await setUp();
  api.reply('');
  expect(await say()).toMatchObject({ text: '', calls: [] });
  expect(api.requests).toHaveLength(1);
});

describe('an abort', () => {
  const reason = new Error('cancelled');

  it('before the request sends nothing', async () => {
    const { api, say, controller, spent } = await setUp();
    controller.abort(reason);
    expect(await failure(say())).toBe(reason);
    expect([api.requests, spent]).toEqual([[], []]);
  });

  it.each(['cold', 'warm'])('before the response is charged by estimate, with the cache %s', async (cache) => {
    const { api, say, controller, spent } = await setUp();
    if (cache === 'warm') await say({ system: longSystem });
    api.options.script = () => {
      controller.abort(reason);
      return { fault: 'hang' };
    };
    expect(await failure(say({ system: longSystem, gaps: cache === 'warm' ? [30] : [] }))).toBe(reason);
    expect(spent.at(-1).dollars / api.requests.at(-1).dollars).toBeGreaterThan(0.9);
    expect(spent.at(-1).dollars / api.requests.at(-1).dollars).toBeLessThan(1.3);
  });

  it.each(['signal', 'break'])('by %s closes the stream and counts the text so far', async (how) => {
    const { api, model, request, controller, spent } = await setUp();
    api.reply({ text: ['12345678'], fault: 'stall' });
    async function read() {
      for await (const _ of model.reply(replyPrompt(), request)) {
        if (how === 'break') break;
        setImmediate(() => controller.abort(reason));
      }
    }
    expect(await read().catch((error) => error)).toBe(how === 'signal' ? reason : undefined);
    expect(spent).toMatchObject([{ output: 2 }]);
    await vi.waitFor(() => expect(api.requests[0].aborted).toBe(true), 10_000);
  });

  it('ends the wait for a retry', async () => {
    const { api, say, controller } = await setUp();
    api.reply({ fault: 'rate_limit', retryAfter: 19 });
    const outcome = failure(say());
    await vi.waitFor(
      () => expect(getEventListeners(controller.signal, 'abort').length + api.requests.length).toBe(2),
      10_000,
    );
    controller.abort(reason);
    expect(await outcome).toBe(reason);
    expect(api.requests).toHaveLength(1);
  });

  it('that never comes leaves no listener on the signal', async () => {
    const { api, say, controller } = await setUp();
    api.reply({ fault: 'overloaded', retryAfter: 0 });
    await say();
    expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
  });
});

describe('set-up', () => {
  it("needs a key for Anthropic's own API", () => {
    expect(() => claude()).toThrow(/no API key.*ANTHROPIC_API_KEY/);
  });

  it("reads the SDK's environment variables", async () => {
    const { api, request } = await setUp();
    vi.stubEnv('ANTHROPIC_BASE_URL', api.url);
    vi.stubEnv('ANTHROPIC_API_KEY', api.key);
    expect(await claude().write(prompt('story'), request)).toBe('Okay.');
  });

  it("gives the environment's key to Claude at another address, but to no other model", async () => {
    const { api, request } = await setUp();
    vi.stubEnv('ANTHROPIC_API_KEY', api.key);
    const write = (replyModel) => claude({ baseURL: api.url, replyModel }).write(prompt('story'), request);
    expect(await write('claude-sonnet-5-5')).toBe('Okay.');
    await expect(write('qwen3')).rejects.toMatchObject({ code: 'model_key' });
  });

  it.each([
    ['http', false],
    ['https', true],
  ])('gives up on a server that never answers; over %s, an unknown model costs: %s', async (scheme, costs) => {
    const silent = createServer((socket) => onTestFinished(() => void socket.destroy())).listen(0, '127.0.0.1');
    await once(silent, 'listening');
    onTestFinished(() => void silent.close());
    const baseURL = `${scheme}://127.0.0.1:${silent.address().port}`;
    const { say, dollars } = await setUp({ baseURL, replyModel: 'qwen3', stallSeconds: 0.05, retries: 0 });
    await expect(say()).rejects.toMatchObject({ code: 'model_stalled' });
    expect(dollars() > 0).toBe(costs);
  });

  it.each([{ baseURL: 'localhost:11434' }, { retries: -1 }, { stallSeconds: 0 }, { prices: { m: { input: 1 } } }])(
    'refuses %o',
    (options) => expect(() => claude({ apiKey: 'dummy', ...options })).toThrow(Object.keys(options)[0]),
  );

  it('names the remedy for a wrong key, and not the key', async () => {
    const { say } = await setUp({ apiKey: 'wrong-secret' });
    const error = await failure(say());
    expect(error).toMatchObject({ code: 'model_key', message: expect.stringContaining('ANTHROPIC_API_KEY') });
    expect(error.message).not.toContain('wrong-secret');
  });

  it('names an unknown model', async () => {
    const { say } = await setUp({ replyModel: 'claude-sonet' });
    await expect(say()).rejects.toMatchObject({ code: 'model_unknown', message: expect.stringContaining('sonet') });
  });

  it('says when nothing listens', async () => {
    const { api, say, spent } = await setUp({ retries: 0 });
    await api.close();
    await expect(say()).rejects.toMatchObject({ code: 'model_unreachable' });
    expect(spent).toEqual([]);
  });

  it("keeps a local server's quotation of the prompt out of the error", async () => {
    const { api, say } = await setUp({ replyModel: 'qwen3' }, { flavour: 'llama.cpp' });
    api.reply({ error: { status: 400, message: 'Failed to parse "Ana: Hello."' } });
    const error = await failure(say());
    expect(error.message).toContain('400');
    expect(`${error.message} ${error.cause}`).not.toContain('Ana');
  });
});
