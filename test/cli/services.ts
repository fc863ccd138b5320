import { openDiscord } from '../support/discord.ts';
import { openMessages, PATIENCE } from './command.ts';

type Discord = Awaited<ReturnType<typeof openDiscord>>;

/** Both stand-ins, and the variables that lead a bot to them. */
export async function openServices(options?: Parameters<typeof openDiscord>[0]) {
  const discord = await openDiscord({ acknowledgeMs: PATIENCE, ...options });
  const { api, env } = await openMessages();
  return { discord, api, env: { ...env, DISCORD_API_URL: discord.api, DISCORD_TOKEN: discord.token } };
}

/** A server with one channel and its game master. */
export function openTable(discord: Discord) {
  const guild = discord.addGuild('Inn');
  const channel = guild.addChannel('tavern');
  const gm = guild.addMember('Gwen', { permissions: ['ManageChannels'] });
  const shown = () => JSON.stringify(channel.messages().map(({ content, embeds }) => [content, embeds]));
  const shows = (text: string) => discord.until(() => shown().includes(text), PATIENCE / 2);
  return {
    guild,
    shown,
    shows,
    say: (text: string) => gm.say(channel, text),
    async begin() {
      gm.command(channel, 'scene start');
      await shows('before the river follows you');
    },
  };
}
