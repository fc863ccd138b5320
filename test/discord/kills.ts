import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import type { Entry } from 'stageflag';
import { type Channel, type Discord, type DiscordOptions, type Person, startDiscord } from '#playground';
import { startMessages } from '../support/messages/server.ts';
import { audit } from './audit.ts';
import { crowdAt, type Deed, fickleModel, PLAY, seededDice } from './crowd.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const PATIENCE_MS = 60_000;
const COMMAND = ['packages/cli/src/bin.ts', 'start', 'examples/manor', 'examples/dungeon'];
/** Enough that none of them passes the limit of inputs a minute. */
const PLAYERS = ['Ana', 'Bo', 'Cy', 'Di', 'Eli', 'Flo', 'Gus', 'Hal', 'Ivy', 'Jo', 'Kit', 'Lou'];

/** Runs `stageflag start`, and gives the way to kill it once it is online. */
async function launch(env: Record<string, string>, complaints: string[]) {
  const child = spawn(process.execPath, ['--import', 'tsx', '--conditions=stageflag-source', ...COMMAND], {
    cwd: ROOT,
    env: { ...env, STAGEFLAG_SERVER_CAP: 'none', STAGEFLAG_TOTAL_CAP: 'none' },
  });
  const exit = once(child, 'exit');
  createInterface(child.stderr).on('line', (line) => complaints.push(line));
  const online = new Promise((resolve) =>
    createInterface(child.stdout).on('line', (line) => line.includes('is online') && resolve(true)),
  );
  if ((await Promise.race([online, exit])) !== true) throw new Error(`The bot did not start: ${complaints.join('\n')}`);
  return () => child.kill('SIGKILL') && exit;
}

async function exported(discord: Discord, gm: Person, channel: Channel): Promise<Entry[]> {
  const { attachments, content } = await gm.command(channel, 'scene export', { format: 'json' }).answer();
  const file = discord.file(attachments[0]?.url ?? '');
  if (!file) throw new Error(`The export failed: ${content}`);
  return JSON.parse(Buffer.from(file.data).toString()).transcript;
}

/** Resolves once Discord has taken this many more requests, or has had none for a while. */
async function afterRequests(discord: Discord, count: number): Promise<void> {
  const target = discord.requests.length + count;
  await discord.until(() => discord.requests.length >= target, 3000).catch(() => {});
}

/**
 * Kills a real `stageflag start` at random points of play. Players go on talking, editing and deleting while it is
 * down. After each restart every channel must come to show its transcript, which is read by `/scene export`.
 */
export async function killTrial(kills: number, options: DiscordOptions, seed = 1) {
  const dice = seededDice(seed);
  const discord = await startDiscord({ acknowledgeMs: PATIENCE_MS, ...options });
  const api = await startMessages({ script: fickleModel(dice) });
  const folder = mkdtempSync(join(tmpdir(), 'stageflag-kills-'));
  const env = {
    DISCORD_API_URL: discord.api,
    DISCORD_TOKEN: discord.token,
    ANTHROPIC_BASE_URL: api.url,
    ANTHROPIC_API_KEY: api.key,
    STAGEFLAG_STORE: `sqlite:${join(folder, 'chats.sqlite')}`,
  };
  const guild = discord.addGuild('Game night');
  const gm = guild.addMember('Gwen', { permissions: ['ManageChannels'] });
  const players = PLAYERS.map((name) => guild.addMember(name));
  const hall = guild.addChannel('hall');
  // In the hall nothing is undone, so every message that stands must have been heard.
  const scenes = [
    { channel: hall, scenario: 'manor', complete: true, deeds: PLAY.filter((deed) => deed !== 'trigger') },
    {
      channel: hall.addThread('crypt'),
      scenario: 'dungeon',
      complete: false,
      deeds: [...PLAY, 'undo', 'retry'] as Deed[],
    },
  ].map((scene) => ({ ...scene, crowd: crowdAt(scene.channel, gm, players, dice) }));

  async function compare({ channel, complete, crowd }: (typeof scenes)[number]) {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(500)) {
      crowd.deny();
      const found = audit(channel, await exported(discord, gm, channel), { complete });
      if (isDeepStrictEqual(found.shown, found.stored)) return [];
      if (Date.now() > deadline) return [found];
    }
  }

  const complaints: string[] = [];
  const mismatches: ReturnType<typeof audit>[] = [];
  let kill = (): unknown => undefined;
  let done = 0;
  try {
    kill = await launch(env, complaints);
    for (const { channel, scenario } of scenes) await gm.command(channel, 'scene start', { scenario }).answer();
    for (; done < kills && mismatches.length === 0; done++) {
      const due = afterRequests(discord, 2 + dice.below(20));
      for (const { crowd, deeds } of scenes)
        for (const deed of ['say', dice.pick(deeds), dice.pick(deeds), dice.pick(deeds)] as const) crowd[deed]();
      await due;
      await sleep(dice.below(10));
      await kill();
      for (const { crowd } of scenes) crowd[dice.pick(['say', 'edit', 'delete'] as const)]();
      kill = await launch(env, complaints);
      mismatches.push(...(await Promise.all(scenes.map(compare))).flat());
    }
    const transcripts = await Promise.all(scenes.map(({ channel }) => exported(discord, gm, channel)));
    return {
      kills: done,
      entries: transcripts.flat().length,
      cutReplies: transcripts.flat().filter(({ kind }) => kind === 'failure').length,
      // A new process knows neither what is left of a bucket, nor what the last one had just deleted.
      refusals: discord.refusals.map(({ status, method, route }) => `${status} ${method} ${route}`),
      faults: { mismatches, complaints },
    };
  } finally {
    await kill();
    await Promise.all([api.close(), discord.close()]);
    rmSync(folder, { recursive: true, force: true });
  }
}
