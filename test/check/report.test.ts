import { existsSync, readdirSync } from 'node:fs';
import { z } from 'stageflag';
import { describe, expect, it } from 'vitest';
import { check } from '#check';
import { found, plant } from './plant.ts';

const listening = (event) => ({ script: (chat) => chat.addEventListener(event, () => {}) });
const action = (fields) => ({ kind: 'action', description: 'When it fits.', ...fields });

describe('flags', () => {
  it('are reported if nothing sets them, or nothing reads them', () => {
    const { findings } = check(plant({ x: { when: '!unset', setFlags: 'unread' } }, { flags: ['unset', 'unread'] }));
    expect(findings).toMatchObject([
      { code: 'flag_never_set', message: expect.stringContaining('"unset"') },
      { code: 'flag_never_read', message: expect.stringContaining('"unread"') },
    ]);
  });

  it('count as read if setting them clears one that is', () => {
    expect(found({ x: { when: 'p.a', setFlags: 'p.b' } }, { flags: ['p.a', 'p.b'], initialFlags: ['p.a'] })).toEqual(
      [],
    );
  });
});

describe('triggers', () => {
  it.each([
    ['itself', { x: { trigger: 'x' } }, 'error'],
    ['a ring', { x: { trigger: 'y' }, y: { trigger: 'z' }, z: { trigger: 'x' } }, 'error'],
    [
      'a ring that flips a flag',
      { x: { when: '!a', setFlags: 'a', trigger: 'y' }, y: { when: 'a', setFlags: '!a', trigger: 'x' } },
      'warning',
    ],
    ['a ring whose condition stays true', { x: { when: 'a', trigger: 'x' }, y: { setFlags: 'a' } }, 'warning'],
    ['a ring with code that only talks', { x: { trigger: 'x', run: (_, chat) => chat.note('Hm.') } }, 'warning'],
  ])('loop through %s', (_, parts, severity) => {
    expect(found(parts, { flags: ['a'] }).filter((one) => one.includes('loop'))).toEqual([
      `${severity} trigger_loop x`,
    ]);
  });

  it.each([
    ['once', { x: { trigger: 'y', once: true }, y: { trigger: 'x' } }],
    ['a flag', { x: { when: '!a', setFlags: 'a', trigger: 'y' }, y: { trigger: 'x' } }],
    ['a counter', { x: { when: '$n < 3', trigger: 'x', run: (_, chat) => chat.variables.n++ } }],
    ['a refusal', { x: { trigger: 'x', run: (_, chat) => chat.random() < 0.5 && chat.refuse('No.') } }],
  ])('do not loop when %s ends them', (_, parts) => {
    expect(found(parts, { flags: ['a'], variables: { n: z.int().default(0) } }).join()).not.toContain('loop');
  });

  it('are missed by a manual part that nobody may use', () => {
    const hidden = { usableBy: 'nobody' };
    const parts = { x: hidden, y: hidden, z: hidden, go: { trigger: 'y', run: (_, chat) => chat.trigger('z') } };
    expect(found(parts)).toEqual(['warning never_fired x']);
  });
});

describe('a listener', () => {
  it('for a misspelt part is an error that names the right one', () => {
    expect(check(plant({ sit_down: {} }, listening('action:sit_dwon'))).findings).toMatchObject([
      { severity: 'error', code: 'unknown_listener', message: expect.stringContaining('Did you mean "sit_down"?') },
    ]);
  });

  it('for a missing part is a warning where other code might make it', () => {
    expect(found({ x: { run: () => 1 } }, listening('action:missing'))).toEqual(['warning unknown_listener']);
  });

  it('for a context or an unknown event is an error', () => {
    expect(found({ x: { kind: 'context', text: 'Hm.' } }, listening('action:x'))).toEqual(['error unknown_listener']);
    expect(found({}, listening('strat'))).toEqual(['error bad_script']);
  });

  it.each([
    ['by name', (_, chat) => chat.setActions('shop', [{ name: 'buy_rope', description: 'Rope' }])],
    ['under a computed name', (e, chat) => chat.setActions('shop', [{ name: `buy_${e.name}`, description: 'Any' }])],
  ])('may wait for a part that code makes %s', (_, run) => {
    expect(found({ stock: { run } }, listening('action:buy_rope'))).toEqual([]);
  });

  it('is never called', () => {
    let calls = 0;
    const script = (chat) => {
      for (const event of ['start', 'action:*', 'action:x', 'app:ping']) chat.addEventListener(event, () => calls++);
    };
    expect(found({ x: {} }, { script })).toEqual([]);
    expect(calls).toBe(0);
  });
});

it('reports a script that acts at its top level', () => {
  expect(found({}, { script: (chat) => chat.note('Hm.') })).toEqual(['error bad_script']);
});

it('reports a layer that is past the limits of a schema', () => {
  const optional = Object.fromEntries(Array.from({ length: 25 }, (_, n) => [`a${n}`, z.string().optional()]));
  expect(found({ x: action({ arguments: optional }) })).toEqual(['warning schema_limit']);
});

it('draws flags and parts, with ids that no name can break', () => {
  const parts = { end: { when: '!a', setFlags: 'a', trigger: 'x', activates: 'x' }, x: { when: 'a && !a' } };
  expect(check(plant(parts, { flags: ['a'] })).graph.split('\n  ')).toEqual([
    'flowchart LR',
    'n0["event: end"]',
    'n1(["a"])',
    'n2["event: x"]',
    'n1 -.->|when| n0',
    'n0 -->|sets| n1',
    'n0 ==>|triggers| n2',
    'n0 ==>|activates| n2',
    'n1 -.->|when| n2',
    'style n2 stroke:#c33,stroke-dasharray:4',
  ]);
});

const examples = new URL('../../examples/', import.meta.url);
const fileOf = (name) => new URL(`${name}/scenario.ts`, examples);

it.each(readdirSync(examples).filter((name) => existsSync(fileOf(name))))(
  'finds nothing in the example %s',
  async (name) => {
    const { findings, bounded } = check((await import(fileOf(name).href)).default);
    expect(findings).toEqual([]);
    expect(bounded).toBeUndefined();
  },
);

describe('a derived set', () => {
  const deriving = (derive) => ({
    variables: { wares: z.array(z.string()).default(['Old rum']) },
    script: (chat) => chat.setActions('shop', () => derive(chat.variables.wares)),
  });

  it('is reported if what it gives at the start has a mistake', () => {
    const world = deriving((wares) => wares.map((ware) => action({ name: `buy_${ware}` })));
    expect(check(plant({}, world)).findings).toMatchObject([
      { code: 'bad_derived_set', message: expect.stringMatching(/"shop".*buy_Old rum\.name/) },
    ]);
  });

  it('may throw before the chat has started', () => {
    expect(
      found(
        {},
        deriving((wares) => wares[1].split(' ')),
      ),
    ).toEqual([]);
  });
});
