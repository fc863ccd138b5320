import { Anthropic } from '@anthropic-ai/sdk';
import { describe, expect, it } from 'vitest';
import { character, longSystem, roundOf, setUp, tool, world } from './fixtures.ts';

const tools = [tool('roll', 'always'), tool('sing', 'sometimes')];
const cached = ({ tokens }) => tokens.cacheRead + tokens.cacheWrite5m + tokens.cacheWrite1h;
const lifetime = ({ body }) => body.system[0].cache_control?.ttl ?? 'none';

describe('the cached prefix', () => {
  it('survives a flag change, another player, another speaker and a run-time tool', async () => {
    const { api, say } = await setUp();
    const history = [character('Mara: Shut the door.')];
    const turns = [
      { player: 'Ana', speaker: 'Mara', offered: ['roll'] },
      { player: 'Ana', speaker: 'Mara', offered: ['roll', 'sing'] },
      { player: 'Bo', speaker: 'Mara', offered: ['roll', 'sing'] },
      { speaker: 'Pell', offered: ['roll'] },
      { player: 'Bo', speaker: 'Pell', offered: ['roll', 'haggle'], extra: [tool('haggle', 'runtime')] },
    ];
    for (const { player, speaker, offered, extra = [] } of turns) {
      if (player) history.push(world(`${player}: Hello.`));
      const tail = { direction: `You are ${speaker}.`, situation: player ? `${player} is acting.` : '' };
      await say({ system: longSystem, history, tail, toolbox: { tools: [...tools, ...extra], offered } });
      history.push(character(`${speaker}: Okay.`));
    }
    const reads = api.requests.slice(1).map(({ tokens }) => tokens.cacheRead);
    expect(reads).toEqual(api.requests.slice(0, -1).map(cached));
    expect(reads[0]).toBeGreaterThan(4000);
  });

  it.each([18, 19, 20, 38, 39, 40, 59, 200])('is found again after %i new messages', async (count) => {
    const { api, say } = await setUp();
    const history = [world('Ana: Hello.'), character('Mara: Well?'), world('Ana: Ale.')];
    await say({ system: longSystem, history });
    const flood = Array.from({ length: count }, (_, index) => world(`Bo: ${index}`));
    await say({ system: longSystem, history: [...history, character('Mara: Here.'), ...flood] });
    expect(api.requests[1].tokens.cacheRead).toBe(cached(api.requests[0]));
  });
});

/** Plays 30 turns at this pace, then sends the same requests with every mark at five minutes, the plain way. */
async function play(pace, toolEvery = 0) {
  const { api, say } = await setUp();
  const history = [];
  const gaps = [];
  const times = [];
  const toolbox = { tools, offered: ['roll'] };
  for (let turn = 0; turn < 30; turn++) {
    history.push(world(`Ana: ${'word '.repeat(40)}`));
    const fixed = { system: longSystem, history, toolbox, gaps: gaps.slice(-8) };
    if (toolEvery && turn % toolEvery === 0) api.reply({ calls: [{ name: 'roll' }] });
    const first = await say(fixed);
    if (first.calls.length > 0) await say({ ...fixed, rounds: [roundOf(first, toolbox)] });
    while (times.length < api.requests.length) times.push({ now: api.now(), lines: history.length });
    history.push(character('Mara: Okay.'));
    gaps.push(pace[turn % pace.length]);
    api.advance(gaps.at(-1));
  }

  const { api: plain } = await setUp();
  const client = new Anthropic({ baseURL: plain.url, apiKey: plain.key });
  for (const [index, { body, betas }] of api.requests.entries()) {
    const copy = JSON.parse(JSON.stringify(body, (key, value) => (key === 'cache_control' ? undefined : value)));
    copy.messages.flatMap(({ content }) => content)[times[index].lines - 1].cache_control = { type: 'ephemeral' };
    plain.options.now = () => times[index].now;
    await client.beta.messages.create({ ...copy, betas, stream: false });
  }
  const input = ({ requests }) => requests.reduce((sum, each) => sum + each.dollars - each.tokens.output / 1e5, 0);
  return { ratio: input(api) / input(plain), lifetimes: api.requests.map(lifetime) };
}

describe('the cache lifetime', () => {
  it.each([
    { pace: [60], toolEvery: 0, settles: '5m', atMost: 1 },
    { pace: [600], toolEvery: 0, settles: '1h', atMost: 0.25 },
    { pace: [7200], toolEvery: 0, settles: 'none', atMost: 0.9 },
    { pace: [7200], toolEvery: 2, settles: '5m', atMost: 1 },
    { pace: [60, 600], toolEvery: 0, settles: '1h', atMost: 0.4 },
    { pace: [60, 7200], toolEvery: 0, settles: '5m', atMost: 1 },
    { pace: [7200, 600], toolEvery: 0, settles: 'none', atMost: 0.9 },
    { pace: [20, 30, 40, 50, 86_400], toolEvery: 3, settles: '5m', atMost: 1 },
  ])('settles on $settles at gaps of $pace s, never dearer than plain caching', async (row) => {
    const { ratio, lifetimes } = await play(row.pace, row.toolEvery);
    expect(new Set(lifetimes.slice(10))).toEqual(new Set([row.settles]));
    expect(ratio).toBeLessThanOrEqual(row.atMost + 1e-9);
  });
});

describe('prices', () => {
  it('counts an unknown Claude model at the dearest known price', async () => {
    const { api, say, dollars } = await setUp(
      { replyModel: 'claude-x' },
      { aliases: { 'claude-x': 'claude-fable-5-1' } },
    );
    await say({ system: longSystem });
    expect(dollars()).toBeCloseTo(api.bill(), 10);
  });

  it("counts another model at the host's price", async () => {
    const prices = { qwen3: { input: 1, output: 3 } };
    const { api, say, dollars } = await setUp({ replyModel: 'qwen3', prices }, { flavour: 'llama.cpp' });
    await say();
    const { input, output } = api.requests[0].tokens;
    expect(dollars()).toBeCloseTo((input + 3 * output) / 1e6, 10);
  });

  it("counts Haiku's surcharge on long prompts", async () => {
    const { api, say, dollars } = await setUp({ replyModel: 'claude-haiku-5-5' });
    await say({ system: 'word '.repeat(90_000) });
    expect(dollars()).toBeGreaterThan(0.05);
    expect(dollars()).toBeCloseTo(api.bill(), 10);
  });
});
