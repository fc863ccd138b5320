import {
  type APIApplication,
  type APIGatewayBotInfo,
  ApplicationFlags,
  PermissionsBitField,
  REST,
  type RESTAPIPartialCurrentUserGuild,
  Routes,
} from 'discord.js';
import type { ProbeFinding } from '#core';
import { neededPermissions } from '#discord-adapter';
import { discordFailure, inviteLink, missingIntent, requireToken, restOptions } from '../discord.ts';
import { isDeliberate } from '../failure.ts';

/** As many servers as Discord lists at once. */
const PAGE = 200;
const MOST_NAMED = 5;

/** Uses REST alone, so it spends none of the day's logins and is safe beside a running bot. */
export async function examineDiscord(): Promise<{ findings: ProbeFinding[]; invite?: string }> {
  try {
    const rest = new REST(restOptions()).setToken(requireToken());
    const application = (await rest.get(Routes.currentApplication())) as APIApplication;
    const findings = [
      { name: 'Token', ok: true, detail: `It belongs to ${application.name}.` },
      intent(application),
      permissions(await serversOf(rest)),
      sessions((await rest.get(Routes.gatewayBot())) as APIGatewayBotInfo),
    ];
    return { findings, invite: inviteLink(application.id) };
  } catch (error) {
    const { code, message } = isDeliberate(error) ? error : discordFailure(error);
    return { findings: [{ name: code === 'discord_failed' ? 'Discord' : 'Token', ok: false, detail: message }] };
  }
}

function intent({ flags }: APIApplication): ProbeFinding {
  const ok = (flags & (ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited)) !== 0;
  return { name: 'Intents', ok, detail: ok ? 'Message Content is on.' : missingIntent().message };
}

async function serversOf(rest: REST): Promise<RESTAPIPartialCurrentUserGuild[]> {
  const servers: RESTAPIPartialCurrentUserGuild[] = [];
  for (;;) {
    const query = new URLSearchParams({ limit: String(PAGE), after: servers.at(-1)?.id ?? '0' });
    const page = (await rest.get(Routes.userGuilds(), { query })) as RESTAPIPartialCurrentUserGuild[];
    servers.push(...page);
    if (page.length < PAGE) return servers;
  }
}

function permissions(servers: RESTAPIPartialCurrentUserGuild[]): ProbeFinding {
  const name = 'Permissions';
  const lacking = servers.flatMap((server) => {
    const missing = new PermissionsBitField(BigInt(server.permissions)).missing(neededPermissions);
    return missing.length > 0 ? `${server.name} lacks ${missing.join(', ')}.` : [];
  });
  if (servers.length === 0) return { name, ok: true, detail: 'The bot is in no server yet. Open the invite link.' };
  if (lacking.length === 0) {
    return { name, ok: true, detail: `Granted in every server (${servers.length}). A channel may still deny some.` };
  }
  const more = lacking.length > MOST_NAMED ? [`${lacking.length - MOST_NAMED} more servers lack some.`] : [];
  return {
    name,
    ok: false,
    detail: [...lacking.slice(0, MOST_NAMED), ...more].join(' '),
    remedy: "Open the invite link again for that server, or give them to the bot's role.",
  };
}

function sessions({ shards, session_start_limit: { remaining, reset_after } }: APIGatewayBotInfo): ProbeFinding {
  const detail = `Discord recommends --shards ${shards}, and allows ${remaining} more logins today.`;
  const remedy = `Wait ${Math.ceil(reset_after / 60_000)} minutes, and find what keeps restarting the bot.`;
  return { name: 'Gateway', detail, ...(remaining >= shards ? { ok: true } : { ok: false, remedy }) };
}
