import { type Client, GatewayIntentBits, Partials } from 'discord.js';
import { StageflagError } from '#core';

const { Guilds, GuildMessages, MessageContent, DirectMessages } = GatewayIntentBits;

/** For `new Client({ intents })`. Message Content must also be switched on in Discord's developer portal. */
export const intents: GatewayIntentBits[] = [Guilds, GuildMessages, MessageContent, DirectMessages];

/** For `new Client({ partials })`. With them, discord.js also reports DMs and messages that it has not cached. */
export const partials: Partials[] = [Partials.Channel, Partials.Message];

export function checkIntents(client: Client, directMessages: boolean): void {
  const missing = intents.filter(
    (intent) => !client.options.intents.has(intent) && (directMessages || intent !== DirectMessages),
  );
  if (missing.length === 0) return;
  const names = missing.map((intent) => `GatewayIntentBits.${GatewayIntentBits[intent]}`).join(', ');
  const portal = missing.includes(MessageContent)
    ? ' Also switch on Message Content Intent in the developer portal, under Bot.'
    : '';
  throw new StageflagError(
    'missing_intent',
    `attach: the Client lacks ${names}. Add to its intents, or use the \`intents\` of 'stageflag/discord'.${portal}`,
  );
}
