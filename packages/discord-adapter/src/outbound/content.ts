import type { APIEmbed, APIMessage, RawFile } from 'discord.js';
import { type Button, type Row, rowsOf } from './buttons.ts';
import { cardAsText } from './cards.ts';
import { MESSAGE_LENGTH, split } from './split.ts';
import { prefixOf, type Voice, withPrefix } from './voice.ts';

export const FILE_BYTES = 10 * 1024 * 1024;

/** One message, whichever way it goes out. */
export type Content = {
  /** Without one, it is the bot's own. */
  voice?: Voice;
  text?: string;
  embed?: APIEmbed;
  buttons?: Button[];
  file?: RawFile;
  /** The one user whom it may notify. */
  ping?: string;
};

export type Body = {
  content?: string;
  embeds?: APIEmbed[];
  components?: Row[];
  allowed_mentions: { parse: []; users?: string[] };
};

/** Discord forgets this on an edit, so every request carries it. */
export const NO_PINGS: Body['allowed_mentions'] = { parse: [] };

/** `plain` is from the bot, with a card as text. */
export type Manner = 'webhook' | 'bot' | 'plain';

/** Leaves room for the name prefix, so that the pieces are the same with and without a webhook. */
export function piecesOf(text: string, voice?: Voice, unfinished = false): Content[] {
  const limit = MESSAGE_LENGTH - (voice ? prefixOf(voice).length + 1 : 0);
  return split(text, limit, unfinished).map((piece) => ({ voice, text: piece }));
}

export function bodyOf({ voice, text, embed, buttons, ping }: Content, manner: Manner): Body {
  const prefixed = manner !== 'webhook' && voice && !embed ? withPrefix(voice, text ?? '') : text;
  return {
    ...(embed && manner === 'plain' ? { content: cardAsText(embed) } : { content: prefixed, embeds: embed && [embed] }),
    components: buttons && rowsOf(buttons),
    allowed_mentions: ping ? { parse: [], users: [ping] } : NO_PINGS,
  };
}

export function customIdsOf({ components = [] }: Pick<APIMessage, 'components'>): string[] {
  const buttons = components.flatMap((row): object[] => ('components' in row ? row.components : []));
  return buttons.flatMap((button) => ('custom_id' in button ? String(button.custom_id) : []));
}

/** Whether a message in the channel is this content, posted earlier. It may have gained buttons since. */
export function isCopy(message: APIMessage, content: Content): boolean {
  const manner = message.webhook_id ? 'webhook' : message.embeds.length > 0 ? 'bot' : 'plain';
  const body = bodyOf(content, manner);
  const [wanted, found] = [body.embeds?.[0], message.embeds[0]];
  const ids = customIdsOf(message);
  return (
    message.content.trim() === (body.content ?? '').trim() &&
    (!wanted || (wanted.title === found?.title && wanted.description === found?.description)) &&
    message.attachments.length === (content.file ? 1 : 0) &&
    customIdsOf(body).every((id) => ids.includes(id))
  );
}
