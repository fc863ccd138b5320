import { createEngine, openStore } from 'stageflag';
import { expect, it } from 'vitest';
import { check } from '#check';
import { plant } from './plant.ts';

const action = (fields) => ({ kind: 'action', description: 'When it fits.', ...fields });

/** Plays one message against a model that first answers each pass wrongly, then picks, and calls every tool. */
async function callsOfWorstTurn(scenario) {
  const calls = { inference: 0, reply: 0, story: 0 };
  const model = {
    async pick(_, layers) {
      const wrong = calls.inference++ % 2 === 0;
      const pick = ({ actions }) => ({
        action: wrong ? 'nonsense' : actions.find(({ offered }) => offered)?.name,
        arguments: {},
      });
      return Object.fromEntries(layers.map((layer) => [layer.name, pick(layer)]));
    },
    async *reply({ toolbox }) {
      const id = String(calls.reply++);
      yield { type: 'text', delta: 'Hm.' };
      yield { type: 'end', calls: toolbox.offered.map((name) => ({ id: id + name, name, input: {} })) };
    },
    async write() {
      calls.story++;
      return 'Rain.';
    },
  };
  const logger = { info() {}, warn() {}, error() {} };
  const engine = await createEngine({
    scenarios: [scenario],
    model,
    logger,
    store: openStore('memory:'),
    budget: false,
  });
  const chat = await engine.start('table', 'test');
  await chat.send({ player: { id: 'u1', name: 'Ana' }, text: 'Go.' });
  await engine.close();
  return calls;
}

it.each([
  ['talk alone', {}],
  ['a tool', { x: { kind: 'tool', description: 'X' } }],
  ['layers that do not touch', { x: action({ layer: 'first' }), y: action({ when: '!a' }) }],
  [
    'a pick that changes the next layer',
    { x: action({ layer: 'first', setFlags: 'a' }), y: action({ when: 'a' }), z: action({}) },
  ],
  ['a story after every reply', { x: action({ story: 'Rain.' }), y: { kind: 'tool', description: 'Y' } }],
  ['a reply that was started early in vain', { x: action({ timing: 'afterUser', note: 'Hm.' }) }],
])('counts the calls that the engine makes for %s', async (_, parts) => {
  const scenario = plant(parts, { flags: ['a'], layers: ['first'] });
  const { most, summary, ...calls } = check(scenario).modelCalls;
  expect(calls).toEqual(await callsOfWorstTurn(scenario));
  expect(most).toBe(calls.inference + calls.reply + calls.story + summary);
});

it('follows the limits that it is given', () => {
  expect(check(plant({ x: { kind: 'tool', description: 'X' } }), { toolRounds: 2 }).modelCalls.reply).toBe(3);
});

it('counts a story in code, but none for code that only calls a helper', () => {
  const pay = (chat) => chat.note('Paid.');
  const stories = (run) => check(plant({ x: action({ timing: 'afterUser', run }) })).modelCalls.story;
  expect([stories((_, chat) => chat.story('Rain.')), stories((_, chat) => pay(chat))]).toEqual([1, 0]);
});
