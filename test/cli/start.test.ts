import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expectRefusal, inn, launch, link, PATIENCE, project, root, stageflag, tavern } from './command.ts';
import { openServices, openTable } from './services.ts';

/** A bot whose scene has begun, and in which a knock runs this code. */
async function startInn(run: string, prelude = '') {
  const { discord, api, env } = await openServices();
  const table = openTable(discord);
  const parts = `inn.event({ name: 'knock', match: 'knock', run: ${run} })`;
  const source = inn(parts).replace(`name: 'Odile'`, `name: 'Odile', greeting: 'In, before the river follows you.'`);
  const cwd = project({ 'inn.ts': prelude + source });
  link(cwd, 'discord.js', join(root, 'node_modules/discord.js'));
  const bot = launch(['start', 'inn.ts'], { cwd, env });
  await bot.prints('is online');
  await table.begin();
  api.reply('Who is there?');
  return { bot, table };
}

describe('stageflag start', { timeout: PATIENCE }, () => {
  test('plays on Discord, finishes its reply on SIGTERM, and goes on after a restart', async () => {
    const { discord, api, env } = await openServices();
    const table = openTable(discord);
    const cwd = project();
    const first = launch(['start', tavern, '--reply-model', 'claude-sonnet-5-6'], { cwd, env });
    await first.prints(`https://discord.com/oauth2/authorize?client_id=${discord.bot.id}`);
    await table.begin();

    let release = () => {};
    api.reply({ text: 'One for the road.', wait: new Promise<void>((resolve) => (release = resolve)) });
    table.say('An ale, please.');
    await expect.poll(() => api.requests.some(({ kind }) => kind === 'text'), { timeout: PATIENCE / 2 }).toBe(true);
    first.child.kill('SIGTERM');
    await first.prints('Stopping');
    release();
    expect(await first.ended).toMatchObject({ code: 0, stderr: '' });
    expect(table.shown()).toContain('One for the road.');
    expect(api.requests.find(({ kind }) => kind === 'text')?.body.model).toBe('claude-sonnet-5-6');
    expect(existsSync(join(cwd, '.stageflag'))).toBe(true);

    const second = launch(['start', tavern], { cwd, env });
    await second.prints('is online');
    api.reply('You again.');
    table.say('Still open?');
    await table.shows('You again.');
    expect(api.requests.findLast(({ kind }) => kind === 'text')?.text).toContain('An ale, please.');
    second.child.kill('SIGINT');
    expect(await second.ended).toMatchObject({ code: 0, stderr: '' });
  });

  test('logs a rejection that a handler left unawaited, and plays on', async () => {
    const { bot, table } = await startInn(`() => void Promise.reject(new Error('Missing Permissions'))`);
    table.say('Knock, knock.');
    await bot.prints('Missing Permissions');
    await table.shows('Who is there?');
    bot.child.kill('SIGTERM');
    expect(await bot.ended).toMatchObject({ code: 0, stderr: expect.stringContaining('Is an await missing?') });
  });

  test("keeps no player's message in discord.js's cache", async () => {
    const spy = `import { Client } from 'discord.js';
      const { emit } = Client.prototype;
      let heard;
      Client.prototype.emit = function (name, ...given) {
        if (name === 'messageCreate' && given[0].content.includes('Knock')) heard = given[0];
        return emit.call(this, name, ...given);
      };`;
    const { bot, table } = await startInn(`() => console.log('Cached: ' + heard.channel.messages.cache.size)`, spy);
    table.say('Knock, knock.');
    await bot.prints('Cached: 0');
  });

  test('reads a .env with a byte-order mark and CRLF, under the environment', async () => {
    const { discord, env } = await openServices();
    const lines = [
      `DISCORD_TOKEN=${discord.token}`,
      '  ',
      'STAGEFLAG_STORE=sqlite:saves/a.db',
      'ANTHROPIC_API_KEY=stale',
    ];
    const cwd = project({ '.env': `\uFEFF${lines.join('\r\n')}\r\n` });
    await launch([], { cwd, env: { ...env, DISCORD_TOKEN: undefined }, entry: 'examples/start.ts' }).prints(
      'is online',
    );
    expect(existsSync(join(cwd, 'saves/a.db'))).toBe(true);
  });

  test('with no token, the example plays piped lines in the terminal', async () => {
    const env = { ANTHROPIC_BASE_URL: undefined };
    const { code, stdout } = await stageflag([], { env, entry: 'examples/start.ts', input: '/roll_dice sides:6\n' });
    expect(stdout).toMatch(/The d6 shows [1-6]/);
    expect(code).toBe(0);
  });

  test.for([
    ['a missing token', { DISCORD_TOKEN: ' ' }, /DISCORD_TOKEN is not set.*Bot page/],
    ['a bad token', { DISCORD_TOKEN: 'stale' }, /Reset Token/],
    ['a mangled token', { DISCORD_TOKEN: '“abc\ndef”' }, /Paste the token again/],
    ['a missing key', { ANTHROPIC_API_KEY: '', ANTHROPIC_BASE_URL: undefined }, /Set ANTHROPIC_API_KEY/],
    ['a bad key', { ANTHROPIC_API_KEY: 'stale' }, /refused the API key.*Set ANTHROPIC_API_KEY/],
    ['an unknown model', { STAGEFLAG_REPLY_MODEL: 'claude-sonet' }, /no model "claude-sonet"/],
    ['a cap that is no number', { STAGEFLAG_TOTAL_CAP: '$5' }, /plain number/],
    ['a bad store', { STAGEFLAG_STORE: 'game.db' }, /sqlite:path/],
    ['no Discord', { DISCORD_API_URL: 'http://127.0.0.1:1' }, /Check DISCORD_API_URL/],
  ] as const)('says how to mend %s', async ([, change, remedy]) => {
    const { env } = await openServices();
    expectRefusal(await stageflag(['start', tavern], { env: { ...env, ...change } }), remedy);
  });

  test('says how to mend a missing intent', async () => {
    const { env } = await openServices({ messageContent: false });
    expectRefusal(await stageflag(['start', tavern], { env }), /switch on Message Content Intent/);
  });

  test('refuses a store that another bot is using', async () => {
    const { env } = await openServices();
    const cwd = project({ 'inn.ts': inn() });
    await launch(['start', tavern, 'inn.ts'], { cwd, env }).prints('with tavern, inn');
    expectRefusal(await stageflag(['start', tavern], { cwd, env }), /Stop it first/);
  });

  test('refuses shards on SQLite', async () => {
    const { env } = await openServices();
    expectRefusal(await stageflag(['start', tavern, '--shards', '2'], { env }), /Set STAGEFLAG_STORE to redis:/);
  });
});
