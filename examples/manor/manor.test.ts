import { call, rehearse } from 'stageflag/testing';
import { expect, test } from 'vitest';
import manor from './scenario.ts';

const table = { players: ['Ana', 'Ben', 'Cy'], gameMasters: ['Ana'] };

test('three players find every clue, make all the suspects talk, and win', async () => {
  const scene = await rehearse(manor, table);
  await scene.press('Ana', 'search_room');
  await scene.say('Ben', 'I examine the desk.', { reply: [call('search_room'), 'Found something, sir?'] });

  await scene.say('Ben', 'Let us go to the library.', { picks: [call('change_room', { room: 'library' })] });
  expect(scene.onStage).toEqual(['sergeant', 'doctor']);
  await scene.press('Cy', 'search_room');
  await scene.say('Ben', 'Explain this letter.', { picks: ['confront'] });
  expect(scene.shown.at(-1)).toContain('The pills are sugar');

  await scene.press('Cy', 'change_room', { room: 'conservatory' });
  await scene.press('Cy', 'search_room');
  await scene.press('Cy', 'confront');

  await scene.press('Ana', 'change_room', { room: 'pantry' });
  await scene.press('Ana', 'search_room');
  await scene.press('Ben', 'search_room');
  await scene.press('Ana', 'confront');
  expect(scene.flags).toEqual(['butler_talked', 'doctor_talked', 'room.pantry', 'widow_talked']);
  expect(new Set(table.players.flatMap((name) => scene.player(name).variables.clues)).size).toBe(6);

  await scene.say('Cy', 'Sergeant, arrest Quill. It was the cocoa.', {
    reply: [call('accuse', { suspect: 'Quill', means: 'cocoa' })],
  });
  await scene.allow('Ana');
  expect(scene.shown.at(-1)).toContain('You win.');
  expect(scene.ended).toBe(true);
});

test('a clue reaches its finder, and no other player or model', async () => {
  const scene = await rehearse(manor, table);
  await scene.say('Ben', 'I search.', { reply: [call('search_room'), 'Well?'] });

  expect(scene.player('Ben').shown.join()).toContain('silver polish');
  expect(scene.player('Cy').shown.join()).not.toContain('silver polish');
  expect(JSON.stringify(scene.prompts)).not.toContain('silver polish');

  await scene.press('Ben', 'read_notebook');
  expect(scene.player('Ben').shown.at(-1)).toContain('silver polish');
});

test('an empty room costs nothing, and nobody finds a third clue', async () => {
  const scene = await rehearse(manor, table);
  await scene.press('Ben', 'search_room');
  await scene.press('Ben', 'search_room');
  expect(await scene.press('Cy', 'search_room')).toMatchObject({ message: expect.stringContaining('nothing more') });

  await scene.press('Ben', 'change_room', { room: 'library' });
  expect(await scene.press('Ben', 'search_room')).toMatchObject({ message: expect.stringContaining('full') });
  await scene.press('Cy', 'search_room');
  expect(scene.player('Cy').variables.clues).toEqual(['ticket']);
});

test('a bluff makes nobody talk', async () => {
  const scene = await rehearse(manor, table);
  await scene.press('Ben', 'change_room', { room: 'pantry' });
  await scene.say('Ben', 'We found your glass.', { picks: ['confront'], reply: 'I think not, sir.' });

  expect(scene.flags).toEqual(['room.pantry']);
  expect(scene.shown.at(-1)).toBe('I think not, sir.');
});

test("a suspect knows neither the others' secrets nor what was said in another room", async () => {
  const scene = await rehearse(manor, table);
  await scene.press('Ben', 'change_room', { room: 'library' });
  expect(JSON.stringify(scene.prompts)).toContain('You did it.');
  await scene.say('Ben', 'I never trusted that butler.');

  await scene.press('Ben', 'change_room', { room: 'pantry' });
  expect(scene.prompts.map(({ role }) => role)).toEqual(['butler']);
  expect(JSON.stringify(scene.prompts)).not.toMatch(/You did it|never trusted/);
});

test('only the game master lets an accusation through, and a denied one is not spent', async () => {
  const scene = await rehearse(manor, table);
  await scene.press('Ben', 'accuse', { suspect: 'Crane', means: 'port' });
  expect(await scene.allow('Ben')).toMatchObject({ code: 'not_allowed' });

  await scene.deny('Ana');
  expect(scene.ended).toBe(false);
  expect(scene.offered()).toContain('accuse');
});

test('the right suspect with the wrong means loses, and a second accusation comes too late', async () => {
  const scene = await rehearse(manor, table);
  await scene.press('Ben', 'accuse', { suspect: 'Quill', means: 'pills' });
  await scene.press('Cy', 'accuse', { suspect: 'Quill', means: 'cocoa' });
  await scene.allow('Ana');
  await scene.allow('Ana');

  expect(scene.shown.join()).toContain('You lose.');
  expect(scene.shown.join()).not.toContain('You win.');
});

test('the murderer escapes after half an hour, across a restart too', async () => {
  const scene = await rehearse(manor, table);
  await scene.advance({ seconds: 25 * 60 });
  expect(scene.shown.at(-1)).toContain('Five minutes');

  await scene.restart();
  await scene.advance({ seconds: 5 * 60 });
  expect(scene.shown.at(-1)).toContain('You lose.');
  expect(scene.ended).toBe(true);
});
