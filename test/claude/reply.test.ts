import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { character, longSystem, noTail, prompt, roundOf, setUp, tool, world } from './fixtures.ts';

const tools = [tool('open_vault', 'sometimes'), tool('roll', 'always'), tool('sing', 'sometimes')];
const box = (offered, extra = []) => ({ tools: [...tools, ...extra], offered });
const call = (name) => ({ calls: [{ name }] });
const thoughts = ({ body }) =>
  body.messages.flatMap(({ content }) => content.filter(({ type }) => type === 'thinking').map((b) => b.thinking));

describe('a reply', () => {
  it('streams text, and never thinking', async () => {
    const { api, say } = await setUp();
    api.reply({ thinking: 'A private plan.', text: ['Shut ', 'the door.'] });
    const { deltas, calls } = await say();
    // Deltas that arrive together are handed on as one.
    expect([deltas.join(''), calls]).toEqual(['Shut the door.', []]);
  });

  it('leaves nothing of its request in memory', async () => {
    const { say } = await setUp();
    const sent = [];
    const note = ({ request }) => sent.push(new WeakRef(request));
    subscribe('undici:request:create', note);
    for (let count = 0; count < 20; count++) await say();
    unsubscribe('undici:request:create', note);
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    expect(sent).toHaveLength(20);
    await vi.waitFor(() => {
      collect();
      // A connection that is kept open may hold its last request.
      expect(sent.filter((request) => request.deref()).length).toBeLessThan(5);
    }, 10_000);
  });

  it("gives the direction an operator's authority, and players' words none", async () => {
    const { api, say } = await setUp();
    await say();
    expect(api.requests[0].systemText).toBe('Play the inn.\nYou are Mara.');
    expect(api.requests[0].text).toContain('Ana: Hello.\nAna is here.');
  });

  it('says when it ran out of tokens', async () => {
    const { api, say } = await setUp();
    api.reply('One two three four');
    expect(await say({ maxTokens: 2 })).toMatchObject({ text: 'One two ', cut: true });
  });

  it("goes to a role's own model", async () => {
    const { api, say } = await setUp();
    await say({ model: 'claude-opus-5-5' });
    expect(api.requests[0].body.model).toBe('claude-opus-5-5');
  });

  it.each(['sonnet-5-5', 'sonnet-5-6', 'haiku-5-5', 'opus-5-5', 'opus-5-6', 'fable-5-1', 'sonnet-5', 'haiku-4-5'])(
    'runs a tool loop on %s, and counts what is billed',
    async (name) => {
      const { api, say, dollars } = await setUp({ replyModel: `claude-${name}` });
      const fixed = { system: longSystem, toolbox: box(['roll']), gaps: [600, 600] };
      api.reply({ text: 'Fine.', calls: [{ name: 'roll', input: { sides: 20 } }] }, 'There.');
      const first = await say(fixed);
      expect(first.calls).toMatchObject([{ name: 'roll', input: { sides: 20 } }]);
      expect((await say({ ...fixed, rounds: [roundOf(first, fixed.toolbox)] })).text).toBe('There.');
      expect(api.requests[1].results).toEqual([{ text: 'Done.', failed: false }]);
      expect(api.requests[1].tokens.cacheRead).toBeGreaterThan(4000);
      expect(api.refused).toEqual([]);
      expect(dollars()).toBeCloseTo(api.bill(), 10);
    },
  );
});

describe('the cache-stable layout', () => {
  it('tells the model only of offered tools', async () => {
    const { api, say } = await setUp();
    await say({ toolbox: box(['roll', 'sing', 'haggle'], [tool('haggle', 'runtime')]) });
    expect(api.requests[0].tools).toEqual(['roll', 'sing', 'haggle']);
    expect(api.requests[0].text).not.toContain('open_vault');
    expect(api.refused).toEqual([]);
  });

  it('hides tools even when all of them come and go', async () => {
    const { api, say } = await setUp();
    await say({ toolbox: { tools: [tool('open_vault', 'sometimes')], offered: [] } });
    expect(api.requests[0].tools).toEqual([]);
    expect(api.requests[0].text).not.toContain('open_vault');
    expect(api.refused).toEqual([]);
  });

  it('only appends during a tool loop, while tools and directions change', async () => {
    const { api, say } = await setUp();
    const toolbox = box(['roll', 'sing', 'haggle'], [tool('haggle', 'runtime')]);
    const after = box(['roll', 'open_vault', 'haggle'], [tool('haggle', 'runtime', 'Now at half price.')]);
    api.reply({ thinking: 'First.', ...call('sing') }, { thinking: '', ...call('open_vault') });
    const rounds = [roundOf(await say({ toolbox }), after, { direction: 'The vault shows.', situation: 'Ana gasps.' })];
    rounds.push(roundOf(await say({ toolbox, rounds }), box([])));
    await say({ toolbox, rounds });

    const [first, second, third] = api.requests;
    expect(second.tools.toSorted()).toEqual(['haggle', 'open_vault', 'roll']);
    expect(second.text).toContain('Now at half price.');
    expect(second.systemText).toContain('The vault shows.');
    expect(third.tools).toEqual([]);
    expect(second.text.startsWith(first.text) && third.text.startsWith(second.text)).toBe(true);
    expect(thoughts(third)).toEqual(['First.', '']);
    expect(api.refused).toEqual([]);
  });
});

describe('the plain layout', () => {
  it('serves a local server with no key, with only the offered tools and no system message', async () => {
    const { api, say, dollars } = await setUp({ apiKey: undefined, replyModel: 'qwen3' }, { flavour: 'llama.cpp' });
    await say({ toolbox: box(['sing']) });
    const [{ body, betas, tools: seen, text }] = api.requests;
    expect(seen).toEqual(['sing']);
    expect(betas).toEqual([]);
    expect(body.messages.map(({ role }) => role)).toEqual(['user']);
    expect(text).toContain('<direction>\nYou are Mara.\n</direction>');
    expect(dollars()).toBe(0);
  });

  it('keeps thinking while the tools stand, and drops what a change of tools has voided', async () => {
    const { api, say } = await setUp({ replyModel: 'claude-next' }, { aliases: { 'claude-next': 'claude-opus-5-6' } });
    const toolbox = box(['roll']);
    const rounds = [];
    for (const [index, offered] of [['roll'], ['roll', 'sing'], ['roll', 'sing'], ['roll']].entries()) {
      api.reply({ thinking: `${index}`, ...call('roll') });
      rounds.push(roundOf(await say({ toolbox, rounds }), box(offered)));
    }
    await say({ toolbox, rounds });
    expect(api.requests.map(thoughts)).toEqual([[], ['0'], [], ['2'], []]);
    expect(api.refused).toEqual([]);
  });

  it.each(['system_role', 'tool_changes', 'inline_tools'])('takes over, logged once, without %s', async (feature) => {
    const { api, say, warnings } = await setUp({ retries: 0 }, { lacks: [feature] });
    const toolbox = box(['sing', 'haggle'], [tool('haggle', 'runtime')]);
    await Promise.all([say({ toolbox }), say({ toolbox })]);
    const refusals = api.refused.length;
    await say({ toolbox });
    expect(api.requests.map((request) => request.tools)).toEqual(Array(3).fill(['sing', 'haggle']));
    expect(api.refused).toHaveLength(refusals);
    expect(warnings).toMatchObject([{ feature: 'stableLayout' }]);
  });

  it('takes over in the middle of a tool loop', async () => {
    const { api, say } = await setUp();
    const toolbox = box(['roll']);
    api.reply({ thinking: 'Bound to the old layout.', ...call('roll') }, 'Six.');
    const rounds = [roundOf(await say({ toolbox }), toolbox)];
    api.options.lacks = ['tool_changes'];
    expect((await say({ toolbox, rounds })).text).toBe('Six.');
  });
});

it.each(['claude-sonnet-5-5', 'claude-haiku-4-5'])('makes a valid request of any prompt for %s', async (replyModel) => {
  const { api, say } = await setUp({ replyModel });
  const text = fc.constantFrom('', ' \n', 'Hello', 'half \ud83c', '\\ud83c', '🎲');
  const tail = fc.record({ direction: text, situation: text });
  const toolbox = fc.tuple(fc.subarray(['open_vault', 'roll', 'sing', 'haggle']), text).map(([offered, about]) => {
    return box(offered, offered.includes('haggle') ? [tool('haggle', 'runtime', about)] : []);
  });
  const line = fc.tuple(fc.constantFrom(world, character), text).map(([from, words]) => from(words));
  const rounds = fc.array(fc.record({ text, tail, toolbox }), { maxLength: 3 }).map((drawn) =>
    drawn.map((round, index) => ({
      ...round,
      calls: [{ id: `call_${index}`, name: 'roll', input: { why: round.text } }],
      results: [{ id: `call_${index}`, text: round.text, failed: index === 1 }],
    })),
  );
  const history = fc.array(line, { maxLength: 70, size: 'max' });
  const property = fc.asyncProperty(fc.record({ system: text, history, tail, toolbox, rounds }), async (drawn) => {
    await say(drawn);
    expect(api.refused).toEqual([]);
    expect(api.requests.at(-1).tools.toSorted()).toEqual((drawn.rounds.at(-1) ?? drawn).toolbox.offered.toSorted());
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

describe('writing', () => {
  it('sends stories to the reply model and summaries to the inference model', async () => {
    const { api, model, request } = await setUp();
    api.reply(' Thunder. ', 'So far.');
    expect(await model.write(prompt('story', { history: [], tail: noTail }), request)).toBe('Thunder.');
    expect(await model.write(prompt('summary'), request)).toBe('So far.');
    expect(api.requests.map(({ body }) => body.model)).toEqual(['claude-sonnet-5-5', 'claude-haiku-5-5']);
  });

  it('starts again when a stream breaks after some text, as nobody has read it', async () => {
    const { api, model, request } = await setUp();
    api.reply({ text: 'Half a', fault: 'drop' }, 'A whole story.');
    expect(await model.write(prompt('story'), request)).toBe('A whole story.');
  });

  it('refuses an empty summary, which would erase what it replaces', async () => {
    const { api, model, request } = await setUp();
    api.reply('');
    await expect(model.write(prompt('summary'), request)).rejects.toMatchObject({ code: 'model_failed' });
  });
});
