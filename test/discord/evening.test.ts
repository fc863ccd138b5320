import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { claude, openStore } from 'stageflag';
import { expect, onTestFinished, test, vi } from 'vitest';
import dungeon from '../../examples/dungeon/scenario.ts';
import manor from '../../examples/manor/scenario.ts';
import { startMessages } from '../support/messages/server.ts';
import { labels, setTable } from '../support/table.ts';
import { audit } from './audit.ts';
import { BRISK_LIMITS, crowdAt, fickleModel, PLAY, seededDice } from './crowd.ts';

// For a longer hunt: EVENINGS=20, and REAL_LIMITS=1 for Discord's own windows.
const seeds = Array.from({ length: Number(process.env.EVENINGS ?? 1) }, (_, index) => index + 1);
const DEEDS = [...PLAY, ...PLAY, 'undo', 'undo', 'retry', 'retry', 'pause', 'resume', 'resume', 'forget'];

async function openServer(dice) {
  const api = await startMessages({ script: fickleModel(dice, 7) });
  const folder = mkdtempSync(join(tmpdir(), 'stageflag-evening-'));
  const store = openStore(`sqlite:${join(folder, 'chats.sqlite')}`);
  onTestFinished(async () => {
    await Promise.all([api.close(), store.disconnect()]);
    rmSync(folder, { recursive: true, force: true });
  });
  const host = {
    async grantChampionRole(serverId, memberId) {
      const server = await t.client.guilds.fetch(serverId);
      await server.members.addRole({
        user: memberId,
        role: server.roles.cache.find(({ name }) => name === 'Champion'),
      });
    },
  };
  const t = await setTable([manor, dungeon], {
    start: false,
    engine: { model: claude({ baseURL: api.url, apiKey: api.key, retries: 0 }), store, host, earlyReply: true },
    discord: { rateLimits: process.env.REAL_LIMITS ? {} : BRISK_LIMITS, acknowledgeMs: 60_000 },
    client: { rest: { globalRequestsPerSecond: 50 } },
  });
  const guild = t.discord.addGuild('Game night', { botPermissions: ['Administrator'] });
  const gm = guild.addMember(t.gm, { permissions: ['ManageChannels'] });
  const players = [t.ana, t.bo, 'Cy', 'Di'].map((who) => guild.addMember(who));
  return { t, api, guild, gm, players };
}

/** discord.js learns which routes share a bucket from their first answers, so each may earn one 429. */
function unearned(refusals) {
  const routes = refusals.map(({ method, route }) => method + route);
  return refusals.filter(({ status }, index) => status !== 429 || routes.indexOf(routes[index]) < index);
}

/** The channel shows the transcript, each waiting call, and the buttons on offer once. Gives the chat's status. */
async function expectInStep(t, channel) {
  const chat = await t.chat(channel);
  const { shown, stored } = audit(channel, await chat.transcript());
  expect(shown).toEqual(stored);
  const { status, buttons, approvals } = await chat.snapshot();
  const drawn = channel
    .messages()
    .flatMap(labels)
    .filter((label) => !/^(?:Retry|Open)$/.test(label));
  // A call by hand waits outside the turns, so a settled table may still have one.
  const verdicts = approvals.flatMap(() => ['Allow', 'Deny']);
  expect(drawn).toEqual([...verdicts, ...(status === 'playing' ? buttons.map(({ label }) => label) : [])]);
  return status;
}

test.each(seeds)(
  'a crowd plays the manor and the dungeon at random, and each channel shows its transcript (seed %i)',
  async (seed) => {
    const dice = seededDice(seed);
    const { t, api, guild, gm, players } = await openServer(dice);
    const hall = guild.addChannel('hall');
    const scenes = [
      [hall, 'manor'],
      [hall.addThread('crypt'), 'dungeon'],
      [guild.addChannel('cellar'), 'dungeon'],
    ];
    for (const [channel, scenario] of scenes) await t.command(gm, 'scene start', { scenario }, channel);
    const crowds = scenes.map(([channel]) => crowdAt(channel, gm, players, dice));
    /** A reply that waits for Allow or Deny would hold up the table until its time ran out. */
    function answering(work) {
      const timer = setInterval(() => crowds.map((crowd) => crowd.approve()), 200);
      return work.finally(() => clearInterval(timer));
    }

    for (let round = 0; round < 3; round++) {
      for (let deed = 0; deed < 40; deed++) {
        dice.pick(crowds)[dice.pick(DEEDS)]();
        await sleep(dice.below(40));
      }
      await answering(t.settle());

      for (const [channel] of scenes) {
        // A deletion waits a moment for a proxy's repost.
        const status = await vi.waitFor(() => expectInStep(t, channel), { timeout: 20_000, interval: 250 });
        if (status === 'paused') await answering(t.command(gm, 'scene resume', {}, channel));
        if (status === 'ended') await answering(t.command(gm, 'scene undo', {}, channel));
      }
      const [moderated] = dice.pick(scenes);
      moderated.deleteMessages(dice.pick(moderated.messages()));
      await answering(t.settle());
    }
    expect([unearned(t.discord.refusals), api.refused]).toEqual([[], []]);
    expect(t.logs.filter(({ message }) => message.startsWith('Could not'))).toEqual([]);
  },
  300_000,
);

test('four champions claim their titles at once, and each gets the role once, for good', async () => {
  const { t, guild, gm, players } = await openServer(seededDice(1));
  const [vault, role] = [guild.addChannel('vault'), guild.addRole('Champion')];
  await t.flush();
  const origin = { serverId: guild.id, channelId: vault.id };
  await t.engine.start(vault.id, 'dungeon', { origin, flags: ['place.vault', 'champion'] });
  await t.settle();
  const offer = vault.messages().at(-1);
  for (const player of [...players, ...players]) player.press(offer, 'Claim title');
  await t.settle();
  expect(await t.command(gm, 'scene undo', {}, vault)).toMatch(/cannot be taken back/);
  const grants = t.discord.requests.filter(({ path }) => path.endsWith(`/roles/${role.id}`));
  expect(grants.map(({ path, status }) => [path.split('/')[4], status])).toEqual(players.map(({ id }) => [id, 204]));
  await expectInStep(t, vault);
});
