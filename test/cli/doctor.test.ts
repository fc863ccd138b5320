import { describe, expect, test } from 'vitest';
import { PATIENCE, stageflag } from './command.ts';
import { openServices } from './services.ts';

describe('stageflag doctor', { timeout: PATIENCE }, () => {
  test('passes a good set-up, tries the API and prints the invite link', async () => {
    const { discord, api, env } = await openServices();
    discord.addGuild('Inn');
    api.reply({ text: 'At once.', calls: [{ name: 'ring_bell', input: {} }] });
    api.infer({ picks: { trade: { action: 'pay', arguments: { coins: 2 } } } });
    const { code, stdout } = await stageflag(['doctor'], { env });
    for (const name of ['Token', 'Intents', 'Permissions', 'Store', 'API key', 'Reply model', 'Action schema']) {
      expect(stdout).toMatch(new RegExp(`^ok +${name} `, 'm'));
    }
    expect(stdout).toMatch(new RegExp(`client_id=${discord.bot.id}&.*permissions=\\d+`));
    expect(api.requests.length).toBeGreaterThan(0);
    expect(stdout).not.toContain('FAIL');
    expect(code).toBe(0);
  });

  test('reports every fault at once, and no secret', async () => {
    const { discord, env } = await openServices({ messageContent: false });
    discord.addGuild('Stingy', { botPermissions: ['ViewChannel', 'SendMessages'] });
    const faults = { ANTHROPIC_API_KEY: 'stale-key', STAGEFLAG_STORE: 'redis://:hunter2@127.0.0.1:1' };
    const { code, stdout, stderr } = await stageflag(['doctor'], { env: { ...env, ...faults } });
    expect(stdout).toMatch(/FAIL +Intents .*switch on Message Content/);
    expect(stdout).toMatch(/FAIL +Permissions +Stingy lacks .*ManageWebhooks/);
    expect(stdout).toMatch(/FAIL +Store .*STAGEFLAG_STORE/);
    expect(stdout).toMatch(/FAIL +API key .*ANTHROPIC_API_KEY/);
    for (const secret of ['hunter2', 'stale-key', discord.token]) expect(stdout + stderr).not.toContain(secret);
    expect(code).toBe(1);
  });

  test.for([
    [undefined, /FAIL +Token +DISCORD_TOKEN is not set/],
    ['stale', /FAIL +Token .*Reset Token/],
  ] as const)('goes on past the token %s', async ([DISCORD_TOKEN, finding]) => {
    const { env } = await openServices();
    const { code, stdout } = await stageflag(['doctor'], { env: { ...env, DISCORD_TOKEN } });
    expect(stdout).toMatch(finding);
    expect(stdout).toMatch(/ok +API key/);
    expect(code).toBe(1);
  });
});
