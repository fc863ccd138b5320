import fc from 'fast-check';
import { expect, it } from 'vitest';
import { check } from '#check';
import { plant } from './plant.ts';
import { SHAPES } from './shapes.ts';

const FLAGS = ['a', 'b', 'c', 'p.x', 'p.y'];
const literal = fc.tuple(fc.constantFrom('', '!'), fc.constantFrom(...FLAGS)).map((pair) => pair.join(''));
const rule = fc.record({
  needs: fc.array(literal, { maxLength: 3 }),
  sets: fc.array(literal, { maxLength: 3 }),
  once: fc.boolean(),
});

/** The rules that ever hold, found by trying every state. */
function everOffered(rules) {
  const offered = new Set();
  const states = new Set(['']);
  for (const state of states) {
    for (const [index, { needs, sets, once }] of rules.entries()) {
      let flags = state.split(' ').filter(Boolean);
      if (
        flags.includes(`_${index}`) ||
        !needs.every((need) => flags.includes(need.replace('!', '')) !== need.startsWith('!'))
      )
        continue;
      offered.add(index);
      for (const change of once ? [...sets, `_${index}`] : sets) {
        flags = flags.filter(
          (name) => name !== change.replace('!', '') && !(change.startsWith('p.') && name.startsWith('p.')),
        );
        if (!change.startsWith('!')) flags.push(change);
      }
      states.add(flags.sort().join(' '));
    }
  }
  return offered;
}

it('reports exactly the parts that no state offers', () => {
  const property = fc.property(fc.array(rule, { minLength: 3, maxLength: 8 }), (rules) => {
    const parts = rules.map(({ needs, sets, once }, index) => [
      `p${index}`,
      { when: needs.join(' && '), setFlags: sets, once },
    ]);
    const { findings, bounded } = check(plant(Object.fromEntries(parts), { flags: FLAGS }));
    const offered = everOffered(rules);
    expect(bounded).toBeUndefined();
    expect(findings.flatMap(({ part }) => part ?? [])).toEqual(
      parts.filter((_, index) => !offered.has(index)).map(([name]) => name),
    );
  });
  fc.assert(property, { seed: 11, numRuns: 300 });
});

it.each([
  ['toggles', 0],
  ['chain', 0],
  ['deadlock', 300],
  ['token', 100],
])('settles 300 parts and 200 flags that form %s', (shape, errors) => {
  const { findings, bounded } = check(SHAPES[shape]());
  expect(findings.filter(({ severity }) => severity === 'error')).toHaveLength(errors);
  expect(bounded).toBeUndefined();
});

it('says so when it gives up', () => {
  expect(check(SHAPES.tangle()).bounded).toMatch(/too many flag states.*"p\d+"/);
});

it('finds a mistake in one corner of a scenario that is too large to search whole', () => {
  const corner = plant(
    { left: { setFlags: 'a, !b' }, right: { setFlags: 'b, !a' }, both: { when: 'a && b' } },
    { flags: ['a', 'b'] },
  );
  const large = SHAPES.tangle();
  const flags = new Map([...large.names.flags, ...corner.names.flags]);
  const { findings } = check({
    ...large,
    names: { ...large.names, flags },
    parts: new Map([...large.parts, ...corner.parts]),
  });
  expect(findings).toContainEqual(expect.objectContaining({ severity: 'error', part: 'both' }));
});
