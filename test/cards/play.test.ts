import { defineWorld, loadCard, loadLorebook } from 'stageflag';
import { rehearse } from 'stageflag/testing';
import { expect, it } from 'vitest';
import { cardScenario } from '#cards';
import { check } from '#check';
import { png, saved, v2 } from './files.ts';

const play = async (data, options) => rehearse((await cardScenario(saved(png({ chara: v2(data) })))).scenario, options);

async function promptAfter(scene, message) {
  await scene.say('Ana', message);
  return scene.prompts.find(({ kind }) => kind === 'reply').text;
}

it("plays a card as it is, and keeps the creator's notes from the model", async () => {
  const scene = await play({
    description: '{{char}} keeps the light.',
    first_mes: '{{char}} looks up.',
    system_prompt: '{{original}} Be brief.',
    post_history_instructions: 'Never smile.',
    creator_notes: 'MARKER',
  });
  expect(scene.shown.join()).toContain('Wren looks up.');
  const prompt = await promptAfter(scene, 'Hello.');
  for (const text of ['Wren keeps the light.', 'Be brief.', 'Never smile.']) expect(prompt).toContain(text);
  expect(prompt).not.toContain('MARKER');
});

it("draws on the chat's dice for random and roll", async () => {
  const greeting = async (seed) =>
    (await play({ first_mes: '{{random:{{char}} nods,Rain}} {{roll:d20}} {{roll 6}}' }, { seed })).shown.join();
  const greetings = await Promise.all([1, 1, 2, 3, 4, 5, 6, 7].map(greeting));
  for (const one of greetings) expect(one).toMatch(/(Wren nods|Rain) \d+ [1-6]$/);
  expect(greetings[1]).toBe(greetings[0]);
  expect(new Set(greetings).size).toBeGreaterThan(3);
});

it.each([
  [{ keys: ['reef'] }, 'The REEF!', 'A reefer.'],
  [{ keys: ['灯塔'], case_sensitive: true }, '那座灯塔很高', '那座塔很高'],
  [{ keys: ['Rose'], case_sensitive: true }, '我喜欢Rose', 'a rose, Roses'],
  [{ keys: ['c+'], extensions: { match_whole_words: false } }, 'abC+d', 'cc'],
  [{ keys: ['/gulls?$/'] }, 'seagull', 'Gulls'],
])('switches on lore with %j', async (entry, hit, miss) => {
  const scene = await play({ character_book: { entries: [{ ...entry, content: 'MARKER' }] } });
  expect(await promptAfter(scene, miss)).not.toContain('MARKER');
  expect(await promptAfter(scene, hit)).toContain('MARKER');
});

it('shows lore with a probability only some of the time', async () => {
  const scene = await play(
    { character_book: { entries: [{ constant: true, probability: 50, content: 'MARKER' }] } },
    { seed: 1 },
  );
  const seen = new Set();
  for (let turn = 0; turn < 10; turn++) seen.add((await promptAfter(scene, 'Hm.')).includes('MARKER'));
  expect(seen.size).toBe(2);
});

it('fits a card and a lorebook into a world', async () => {
  const keeper = await loadCard(saved(v2({ description: '{{unknown}}' })));
  const lore = await loadLorebook(saved({ entries: [{ keys: ['tide'], content: '{{char}} fears the tide.' }] }));
  const scenario = defineWorld({ name: 'coast', roles: { keeper }, lore }).scenario([]);
  expect(await promptAfter(await rehearse(scenario), 'When is the tide?')).toContain('Wren fears the tide.');
  expect(check(scenario).findings).toEqual([]);
});

it('names the scenario after the card, and caps the lore budget that it asks for', async () => {
  const { scenario } = await cardScenario(
    saved(v2({ name: 'Old Wren (灯塔)', character_book: { token_budget: 1e9 } })),
  );
  expect(scenario).toMatchObject({ name: 'old-wren-灯塔', loreTokens: 8000 });
});
