import { defineWorld, ScenarioError, z } from 'stageflag';
import { expect, test } from 'vitest';
import { CONDITIONS } from './conditions.ts';
import { glow, roll, twins } from './fixtures/inn/parts.ts';
import { inn } from './fixtures/inn/world.ts';
import { MISTAKES } from './mistakes.ts';

/** Runs a line as a JavaScript author's, which no compiler has seen. */
function refusalOf(code: string) {
  const scope = { defineWorld, z, inn, glow, roll, twins };
  try {
    new Function(...Object.keys(scope), code)(...Object.values(scope));
  } catch (error) {
    if (error instanceof ScenarioError) return error;
    throw error;
  }
}

test.each(MISTAKES.filter(([, , says]) => says))('%s is refused at load', (code, _compiler, says) => {
  const refusal = refusalOf(code);
  expect(refusal?.message).toContain(says);
  expect(refusal?.problems).toHaveLength(1);
});

test('the loader accepts exactly the right conditions', () => {
  const loads = (when: string) =>
    !refusalOf(`inn.scenario([inn.event({ name: 'it', when: ${JSON.stringify(when)} })])`);
  expect(CONDITIONS.map(([when]) => [when, loads(when)])).toEqual(CONDITIONS);
});

test('all mistakes are reported at once, each with its part, field and a suggestion', () => {
  const refusal = refusalOf(`inn.scenario([
    inn.action({ name: 'sit', description: 'Sit.', when: 'lti && $golt', layer: 'movment' }),
    inn.event({ name: 'storm', setFlag: 'lit', trigger: 'sitt' }),
  ])`);
  expect(
    refusal?.problems.map(({ where, message }) => [where, message.match(/Did you mean "(.+)"/)?.[1]]).sort(),
  ).toEqual([
    ['sit.layer', 'movement'],
    ['sit.when', '$gold'],
    ['sit.when', 'lit'],
    ['storm.setFlag', 'setFlags'],
    ['storm.trigger', 'sit'],
  ]);
});

test('script() gives a new scenario, and leaves the first as it was', () => {
  const [first, second] = [() => {}, () => {}];
  const plain = inn.scenario([]);
  expect(plain.script(first).script(second).scripts).toEqual([first, second]);
  expect(plain.scripts).toEqual([]);
});
