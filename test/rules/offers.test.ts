import { z } from 'stageflag';
import { call, rehearse } from 'stageflag/testing';
import { describe, expect, test } from 'vitest';
import { inn, mistakesIn, told, unchecked } from './inn.ts';
import { ana, goLive } from './live.ts';

describe.each(['action', 'tool'])('an %s that is withheld', (kind) => {
  test.each([
    [{ disabled: true }, 'disabled: it is switched off'],
    [{ when: '$pot >= 5' }, 'when: "$pot >= 5" does not hold'],
    [{ role: 'cook' }, 'role: it needs the role cook'],
    [{ styles: ['assistant'] }, 'styles: it needs the style assistant'],
  ])('by %j has a reason, and no model hears of it', async (condition, reason) => {
    const scene = await rehearse(
      unchecked([
        { kind, name: 'juggle', description: 'Tosses knives.', shortDescription: 'toss knives', ...condition },
        { kind, name: 'wave', description: 'Waves.' },
      ]),
    );
    await scene.say('Ana', 'Show me.');
    expect([scene.offered(), scene.why('juggle')]).toEqual([['wave'], reason]);
    expect(JSON.stringify(scene.prompts)).toContain('wave');
    expect(JSON.stringify(scene.prompts)).not.toMatch(/juggle|knives/);
    const { steps } = await scene.chat.inspect();
    expect(steps).toContainEqual(expect.objectContaining({ withheld: [['juggle', expect.anything()]] }));
  });
});

describe('match', () => {
  test.each([
    ['ale', 'An ALE, please.', true],
    [/ale/, 'An ALE, please.', false],
    [/^ale$/im, 'One\nAle', true],
    [['rum', /\bgin\b/], 'A gin.', true],
    [['rum', /\bgin\b/], 'Begin.', false],
    ['пиво', 'ПИВО!', true],
  ])('%s on %j is %s', async (match, text, fires) => {
    const scene = await rehearse(unchecked([{ kind: 'event', name: 'pour', match }]));
    await scene.say('Ana', text);
    expect(scene.fired.includes('pour')).toBe(fires);
  });

  test("reads the player's message before and during a reply, and the character's after it", async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.event({ name: 'before', timing: 'beforeCharacter', match: 'question' }),
        inn.tool({ name: 'during', description: 'x', match: 'question' }),
        inn.event({ name: 'too_late', timing: 'afterCharacter', match: 'question' }),
        inn.event({ name: 'after', timing: 'afterCharacter', match: 'answer' }),
      ]),
    );
    await scene.say('Ana', 'A question.', { reply: ['An answer,', call('during'), 'in two parts.'] });
    expect(scene.fired).toEqual(['before', 'during', 'after']);
  });

  test('skips a whole inference pass when nothing relevant was said', async () => {
    const scene = await rehearse(inn.scenario([inn.action({ name: 'dance', description: 'x', match: 'music' })]));
    await scene.say('Ana', 'Hello.');
    expect(scene.prompts.map(({ kind }) => kind)).toEqual(['reply']);
  });

  test('gets through a message that would make a backtracking engine hang', async () => {
    const scene = await rehearse(inn.scenario([inn.event({ name: 'trap', match: /^(a+)+$/ })]));
    expect(await scene.say('Ana', `${'a'.repeat(5000)}!`)).toEqual({ ok: true });
    expect(scene.fired).toEqual([]);
  });

  test('refuses at load what cannot be matched in linear time', () => {
    expect(mistakesIn([{ kind: 'event', name: 'echo', match: /(a)\1/ }])).toMatchObject([{ code: 'bad_pattern' }]);
  });
});

describe('role', () => {
  test('lets only that character perform a part, or read a context', async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.tool({ name: 'sing', description: 'x', role: 'bard' }),
        inn.action({ name: 'bow', description: 'x', role: 'bard' }),
        inn.context({ name: 'debt', role: 'bard', text: '{{ char }} owes rent.' }),
      ]),
    );
    await scene.say('Ana', 'Mara?', { reply: [call('sing'), 'No.'] });
    expect(scene.fired).toEqual([]);
    expect(JSON.stringify(scene.prompts)).not.toMatch(/owes rent|lost heir|"bow/);
    await scene.say('Ana', 'Pell?', { reply: [call('sing'), 'La.'], picks: ['bow'] });
    expect(scene.fired).toEqual(['sing', 'bow']);
    expect(told(scene)).toMatch(/Pell owes rent.*lost heir/s);
    expect(told(scene, 'inference')).not.toMatch(/owes rent|lost heir/);
  });

  test('asks only that the role is on stage, before a speaker is chosen', async () => {
    const scene = await rehearse(
      inn.scenario([
        inn.event({ name: 'hum', timing: 'afterUser', role: 'bard', note: '{{ char }} hums.' }),
        inn.event({ name: 'stir', timing: 'afterUser', role: 'cook' }),
      ]),
    );
    await scene.say('Ana', 'Mara?');
    expect([scene.fired, scene.shown[1]]).toEqual([['hum'], 'Pell hums.']);
  });
});

test('a part that others activate is locked until one of them fires, and then stays unlocked', async () => {
  const scene = await rehearse(
    inn.scenario([
      inn.action({ name: 'find_key', description: 'x', activates: 'open_cellar' }),
      inn.action({ name: 'pick_lock', description: 'x', activates: ['open_cellar'] }),
      inn.action({ name: 'open_cellar', description: 'x' }),
    ]),
  );
  expect(scene.why('open_cellar')).toBe('locked: it waits for find_key or pick_lock to activate it');
  for (const pick of ['pick_lock', 'open_cellar', 'open_cellar']) {
    await scene.say('Ana', 'Go on.', { picks: [pick] });
    expect(scene.fired).toEqual([pick]);
  }
});

describe('a name', () => {
  test.each(['Sit', 'sit down', 'sit-down', 'sít'])('cannot be %j', (name) => {
    expect(mistakesIn([{ kind: 'event', name }])).toMatchObject([{ code: 'bad_field', where: `${name}.name` }]);
  });

  test('cannot be both an action and a tool', () => {
    const parts = ['action', 'tool'].map((kind) => ({ kind, name: 'roll', description: 'x' }));
    expect(mistakesIn(parts)).toMatchObject([{ code: 'duplicate_name' }]);
  });
});

test('inference reads the description, the character the short one, and nobody the notes', async () => {
  const sit = inn.action({
    name: 'sit_down',
    description: 'When {{ char }} tires, or {{ user }} offers a stool.',
    shortDescription: 'take a seat',
    notes: 'Rework this.',
  });
  const scene = await rehearse(inn.scenario([sit]));
  await scene.say('Ana', 'Hello.');
  expect(told(scene, 'inference')).toContain('When Mara tires, or Ana offers a stool.');
  expect(told(scene)).toContain('take a seat');
  expect(told(scene)).not.toContain('tires');
  expect(JSON.stringify(scene.prompts)).not.toContain('Rework');
});

describe.each([
  [
    'a zod shape',
    {
      drink: z.enum(['Ale', 'Rum']).describe('What to pour'),
      cups: z.int().optional(),
      price: z.number().optional(),
      warm: z.boolean().optional(),
      spices: z.array(z.string()).optional(),
      tables: z.array(z.int()).optional(),
      nod: z.void(),
      guest: inn.playerArgument().optional(),
    },
  ],
  [
    'plain data',
    [
      { name: 'drink', type: 'string', required: true, choices: ['Ale', 'Rum'], description: 'What to pour' },
      { name: 'cups', type: 'integer' },
      { name: 'price', type: 'double' },
      { name: 'warm', type: 'boolean' },
      { name: 'spices', type: 'array' },
      { name: 'tables', type: 'array', itemsType: 'integer' },
      { name: 'nod', type: 'void' },
      { name: 'guest', type: 'player' },
    ],
  ],
])('arguments as %s', (_, args) => {
  const run = (e: { arguments: { guest?: { id: string } } }) => ({ ...e.arguments, guest: e.arguments.guest?.id });
  const scenario = unchecked([
    { kind: 'tool', name: 'pour', description: 'x', arguments: args, setFlags: 'cooldown', run },
  ]);

  test('reach the model as a schema with their choices', async () => {
    const { chat, replies } = await goLive(scenario);
    await chat.send({ player: ana, text: 'A drink.' });
    const schema = replies[0]?.toolbox.tools[0]?.schema;
    expect(schema).toMatchObject({
      required: ['drink'],
      properties: {
        drink: { enum: ['Ale', 'Rum'], description: 'What to pour' },
        cups: { type: 'integer' },
        price: { type: 'number' },
        warm: { type: 'boolean' },
        spices: { type: 'array', items: { type: 'string' } },
        tables: { type: 'array', items: { type: 'integer' } },
        guest: { type: 'string' },
      },
    });
    expect(schema?.properties).not.toHaveProperty('nod');
  });

  test.each([
    { drink: 'rUM', cups: 2, price: 1.5, warm: true, spices: ['clove'], tables: [1, 2], guest: 'bo' },
    { drink: 'Rum', cups: '2', price: '1.5', warm: 'yes', spices: 'clove', tables: '1, 2', guest: 'Bo' },
  ])('reach the code tidied (%#)', async (given) => {
    const scene = await rehearse(scenario, { players: ['Bo'] });
    await scene.say('Ana', 'A drink.', { reply: [call('pour', given)] });
    expect(JSON.parse(scene.calls[0]?.result ?? '')).toEqual({
      ...{ drink: 'Rum', cups: 2, price: 1.5, warm: true },
      ...{ spices: ['clove'], tables: [1, 2], guest: 'Bo' },
    });
  });

  test.each([
    [{}, '"drink": it is required'],
    [{ drink: 'Milk' }, '"drink"'],
    [{ drink: 'Ale', cups: 1.5 }, '"cups"'],
    [{ drink: 'Ale', tables: ['window'] }, '"tables"'],
    [{ drink: 'Ale', guest: 'Zed' }, 'Present: Ana'],
    [{ drink: 'Ale', cup: 1 }, 'Did you mean "cups"?'],
  ])('stop every effect when they are %j, whoever gave them', async (given, mistake) => {
    const scene = await rehearse(scenario, { gameMasters: ['Ana'] });
    await scene.say('Ana', 'A drink.', { reply: [call('pour', given)] });
    expect(scene.calls).toMatchObject([{ status: 'failed', result: expect.stringContaining(mistake) }]);
    for (const outcome of [await scene.use('Ana', 'pour', given), await scene.trigger('pour', given)]) {
      expect(outcome).toMatchObject({ code: 'bad_arguments', message: expect.stringContaining(mistake) });
    }
    expect(scene.flags).toEqual([]);
  });
});

test("a chat's style shapes the system prompt, and filters parts", async () => {
  const scenario = inn.scenario([inn.tool({ name: 'shell', description: 'x', styles: ['assistant'] })]);
  const [play, work] = [await rehearse(scenario), await rehearse(scenario, { style: 'assistant' })];
  await Promise.all([play.say('Ana', 'Hello.'), work.say('Ana', 'Hello.')]);
  expect([play.offered(), work.offered()]).toEqual([[], ['shell']]);
  expect(told(play)).toContain('*asterisks*');
  expect(told(work)).toContain('no stage directions');
});
