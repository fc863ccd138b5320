import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { createClient } from '@keyv/redis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasRedis, startRedis } from '../support/redis.ts';
import { expectRefusal, launch, PATIENCE, project, stageflag, tavern } from './command.ts';
import { openServices, openTable } from './services.ts';

/** The tavern, noting each shard's process as it loads. */
const scenario = `import { appendFileSync } from 'node:fs';
if (process.env.SHARDS) appendFileSync('pids', process.pid + '\\n');
export { default } from '${pathToFileURL(join(tavern, 'scenario.ts'))}';`;

async function openShards(options?: Parameters<typeof openServices>[0]) {
  const redis = await startRedis();
  onTestFinished(() => redis.close());
  const { env, ...services } = await openServices(options);
  const cwd = project({ 'tavern.ts': scenario });
  const pids = () => readFileSync(join(cwd, 'pids'), 'utf8').trim().split('\n').map(Number);
  return { ...services, pids, cwd, env: { ...env, STAGEFLAG_STORE: redis.url } };
}

function tableOn(shard: number, discord: Parameters<typeof openTable>[0]) {
  for (;;) {
    const table = openTable(discord);
    if ((BigInt(table.guild.id) >> 22n) % 2n === BigInt(shard)) return table;
  }
}

describe.skipIf(!hasRedis)('stageflag start --shards', { timeout: PATIENCE }, () => {
  test('serves a server on each shard under one total cap, and stops them all on SIGTERM', async () => {
    const { discord, api, pids, cwd, env } = await openShards();
    const [east, west] = [tableOn(0, discord), tableOn(1, discord)];
    const bot = launch(['start', 'tavern.ts', '--shards', '2', '--total-cap', '0.02'], { cwd, env });
    await bot.prints('Shard 1: ');
    expect(discord.connections()).toBe(2);
    await Promise.all([east.begin(), west.begin()]);

    api.reply('Evening, west.');
    west.say('Evening.');
    await west.shows('Evening, west.');
    expect(api.bill()).toBeLessThan(0.01);

    for (let turn = 1; turn <= 10 && !east.shown().includes('spending'); turn++) {
      api.reply(`Tale ${turn}. ${'And then some. '.repeat(100)}`);
      east.say('Go on.');
      await discord.until(() => new RegExp(`Tale ${turn}\\.|spending`).test(east.shown()), PATIENCE / 2);
    }
    expect(east.shown()).toContain('spending');

    // A shard's idea of what the others have spent may be a second old.
    await sleep(1100);
    const requests = api.requests.length;
    west.say('And a tale for us?');
    await west.shows('spending');
    expect(api.requests).toHaveLength(requests);

    bot.child.kill('SIGTERM');
    const { code, stdout } = await bot.ended;
    expect(code).toBe(0);
    expect(stdout.match(/Invite it/g)).toHaveLength(1);
    expect(pids()).toHaveLength(2);
    for (const pid of pids()) expect(() => process.kill(pid, 0)).toThrow();
  });

  test('restarts a shard that ends, and leaves none behind when the manager is killed', async () => {
    const { discord, pids, cwd, env } = await openShards();
    const bot = launch(['start', 'tavern.ts', '--shards', '2'], { cwd, env });
    await bot.prints('Shard 0: ');
    process.kill(pids()[0], 'SIGTERM');
    await bot.prints('Restarting it in 5 s');
    await discord.until(() => discord.connections() === 2, PATIENCE / 2);
    expect(pids()).toHaveLength(3);

    bot.child.kill('SIGKILL');
    await discord.until(() => discord.connections() === 0, PATIENCE / 2);
  });

  test('does not start a shard again when only the operator can mend it', async () => {
    const { pids, cwd, env } = await openShards({ messageContent: false });
    expectRefusal(await stageflag(['start', 'tavern.ts', '--shards', '2'], { cwd, env }), /Message Content Intent/);
    expect(pids()).toHaveLength(1);
  });

  test('a process that loses its lease exits, and does not stay online doing nothing', async () => {
    const { cwd, env } = await openShards();
    const bot = launch(['start', 'tavern.ts'], { cwd, env });
    await bot.prints('is online');
    const redis = await createClient({ url: env.STAGEFLAG_STORE }).connect();
    const [lease] = await redis.keys('*shards/0');
    await redis.set(lease, 'a rival');
    await redis.close();
    const { code, stderr } = await bot.ended;
    expect(stderr).toContain('lost its lease');
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(code).toBe(1);
  });
});
