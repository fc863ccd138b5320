import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ana, say, startBot, variables } from '../campaigns/bot.ts';

const PLAYERS = Array.from({ length: 20 }, (_, index) => ({ id: `p${index}`, name: `P${index}` }));
const tick = () => new Promise(setImmediate);

const move = fc.record({
  player: fc.constantFrom(...PLAYERS),
  act: fc.constantFrom('buy', 'buy', 'buy', 'buy', 'pay', 'ask to pay', 'talk'),
  pause: fc.boolean(),
});

/** Plays the transcript's purchases one after another, by the scenario's rules. */
function serially(transcript) {
  const gold = Object.fromEntries(PLAYERS.map(({ id }) => [id, 10]));
  const totals = { till: 0, ales: 30, heard: 0 };
  for (const { kind, name, status, player } of transcript) {
    const price = kind === 'whisper' ? 2 : name === 'pay' && status === 'ok' ? 3 : 0;
    if (kind === 'player') totals.heard++;
    if (kind === 'whisper') expect(--totals.ales).toBeGreaterThanOrEqual(0);
    if (price === 0) continue;
    gold[player] -= price;
    totals.till += price;
    expect(gold[player]).toBeGreaterThanOrEqual(0);
  }
  return { gold, totals };
}

test('20 players who send, press and approve at once end in the state of one serial order', async () => {
  const moves = fc.array(move, { minLength: 160, maxLength: 160 });
  const refusals = new Set();
  const property = fc.asyncProperty(fc.noBias(fc.noShrink(moves)), async (played) => {
    const bot = await startBot({ limits: { inbox: 200 } });
    const chat = await bot.start();
    const answers = [];
    bot.engine.subscribe(({ approval }) => {
      if (!approval || approval.answer) return;
      // The player presses Allow twice, while a game master presses Deny or Allow.
      const own = { player: { id: approval.player, name: 'Someone' }, allow: true };
      const master = { player: { ...ana, gameMaster: true }, allow: false };
      const pressed = answers.length % 4 ? [own, own, master] : [master, own, own];
      answers.push(Promise.all(pressed.map((press) => chat.answer({ approval: approval.id, ...press }))));
    });
    const outcomes = [];
    for (const { player, act, pause } of played) {
      if (act === 'buy') outcomes.push(chat.press({ name: 'buy', player }));
      else if (act === 'pay') outcomes.push(chat.use({ name: 'pay', player }));
      else outcomes.push(say(chat, act, player));
      if (pause) await tick();
    }
    const results = await Promise.all(outcomes);
    for (const pressed of await Promise.all(answers)) expect(pressed.filter(({ ok }) => ok)).toHaveLength(1);
    await chat.settled();

    const { gold, totals } = serially(await chat.transcript());
    const snapshot = await chat.snapshot();
    expect(snapshot).toMatchObject({ variables: totals, approvals: [] });
    for (const player of snapshot.players) expect(player.variables.gold).toBe(gold[player.id]);
    expect(results.filter(({ ok }, index) => ok && played[index].act === 'buy')).toHaveLength(30 - totals.ales);
    for (const { code } of results) refusals.add(code);
    await bot.engine.close();
  });
  await fc.assert(property, { seed: 20, numRuns: 10 });
  expect(refusals).toContain('not_offered');
});

test('a busy server cannot starve a quiet one of the model', async () => {
  const bot = await startBot({ limits: { modelCalls: 2 }, earlyReply: false });
  const busy = await Promise.all(PLAYERS.map(({ id }) => bot.start(id, 'busy')));
  const quiet = await bot.start('quiet', 'quiet');
  const inference = bot.model.hold('inference');
  const sent = busy.map((chat) => say(chat, 'busy'));
  await expect.poll(() => bot.engine.stats()).toMatchObject({ modelCallsRunning: 2, modelCallsWaiting: 18 });
  sent.push(say(quiet, 'quiet'));
  await expect.poll(() => bot.engine.stats()).toMatchObject({ turnsRunning: 21, modelCallsWaiting: 19 });
  inference.release();
  await Promise.all(sent);
  expect(bot.model.prompts.findIndex(({ history }) => history.at(-1).text.includes('quiet'))).toBe(3);
});

test('a full inbox says so once, and loses nothing that it took', async () => {
  const bot = await startBot({ limits: { inbox: 5 } });
  const chat = await bot.start();
  const reply = bot.model.hold('reply');
  const first = say(chat, 'hello');
  await reply.reached;
  const sent = PLAYERS.slice(0, 8).map((player) => say(chat, 'me too', player));
  expect(await Promise.all(sent.slice(5))).toMatchObject(
    [false, true, true].map((repeated) => ({ code: 'inbox_full', repeated })),
  );
  expect(bot.engine.stats().inputsWaiting).toBe(5);
  reply.release();
  await Promise.all([first, ...sent]);
  expect(await variables(chat)).toMatchObject({ heard: 6 });
});
