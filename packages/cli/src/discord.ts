import { PermissionsBitField, type RESTOptions } from 'discord.js';
import { messageOf, StageflagError } from '#core';
import { neededPermissions } from '#discord-adapter';
import { setting } from './settings.ts';

const PORTAL = 'your application at https://discord.com/developers/applications';

export function requireToken(): string {
  const token = setting('DISCORD_TOKEN')?.replace(/^Bot\s+/i, '');
  if (token && /[^!-~]/.test(token)) {
    throw new StageflagError('bad_token', 'DISCORD_TOKEN holds a space or a stray character. Paste the token again.');
  }
  if (token) return token;
  throw new StageflagError(
    'missing_token',
    `DISCORD_TOKEN is not set. Open ${PORTAL}, copy the token from its Bot page, and put it in .env or the environment. ` +
      '"stageflag play" needs no token.',
  );
}

export function restOptions(): Partial<RESTOptions> {
  const api = setting('DISCORD_API_URL');
  return api ? { api: api.replace(/\/+$/, '') } : {};
}

export function inviteLink(applicationId: string): string {
  const permissions = PermissionsBitField.resolve(neededPermissions);
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${permissions}`;
}

export function badToken(): StageflagError {
  return new StageflagError(
    'bad_token',
    `Discord refused DISCORD_TOKEN. Open ${PORTAL}, press Reset Token on its Bot page, and use the new token.`,
  );
}

export function missingIntent(): StageflagError {
  return new StageflagError(
    'missing_intent',
    `The bot may not read messages. Open ${PORTAL}, and switch on Message Content Intent on its Bot page.`,
  );
}

/** A failed login or request, with its remedy. */
export function discordFailure(cause: unknown): StageflagError {
  const { code, status } = cause as { code?: unknown; status?: unknown };
  if (code === 'TokenInvalid' || status === 401) return badToken();
  const advice = setting('DISCORD_API_URL') ? 'Check DISCORD_API_URL.' : 'Check the network, and try again.';
  return new StageflagError('discord_failed', `Cannot use Discord (${messageOf(cause)}). ${advice}`, { cause });
}
