import type { Entry } from 'stageflag';
import { hasFailed, shownCall, visibleTo } from '#core';
import type { Channel, Message } from '#playground';

type Line = [who: string, text: string];

/** The bot's lines that stand for no entry: who started or paused the scene, warnings, and approvals. */
const REMARK = /^-# (?:⚠️|A whisper for|\w+ (?:started \*\*|(?:paused|resumed|ended) the scene))/;
const APPROVAL = /^(?:Waiting for|Allowed by|Denied by|Nobody answered)/;

export function buttonsOf(message?: Message) {
  type Row = { components: { label: string; custom_id: string; disabled?: boolean; emoji?: object; style: number }[] };
  return ((message?.components ?? []) as Row[]).flatMap((row) => row.components);
}

function lineOfEntry(entry: Entry): Line[] {
  if (entry.kind === 'player' || !visibleTo(entry, 'everyone')) return [];
  if (entry.kind === 'character') return [[entry.speaker, entry.text]];
  if (entry.kind === 'notify') return [['bot', `<@${entry.player}> ${entry.text}`]];
  if (entry.kind === 'failure') return [['bot', `⚠️ ${entry.text}`]];
  if (entry.kind !== 'call') return [['narrate' in entry && entry.narrate ? 'Narrator' : 'bot', entry.text]];
  const isCard = entry.status !== 'denied' && (entry.display === 'card' || hasFailed(entry));
  return isCard ? [[entry.role ? entry.speaker : 'bot', `[${shownCall(entry).result}]`]] : [];
}

function lineOfMessage({ author, webhook_id, content, embeds: [card] }: Message): Line[] {
  if (!author.bot || REMARK.test(content) || APPROVAL.test(card?.description ?? '') || !(content || card)) return [];
  return [
    [webhook_id ? author.username : 'bot', card ? `[${card.description ?? 'ok'}]` : content.replace(/^-# /gm, '')],
  ];
}

/** A long entry is several messages, so what one voice says in a row is compared as one text. */
function joined(lines: Line[]): string[] {
  const speeches: Line[] = [];
  for (const [who, text] of lines) {
    const last = speeches.at(-1);
    if (last?.[0] === who) last[1] += ` ${text}`;
    else speeches.push([who, text]);
  }
  return speeches.map(([who, text]) => `${who}: ${text.replace(/\s+/g, ' ').trim()}`);
}

/**
 * What a channel shows, and what it should by the transcript. The two must be equal. Unless it is `complete`, a
 * player's message may be missing from the transcript, as after an undo, a pause or forget-me.
 */
export function audit(channel: Channel, transcript: Entry[], { complete = false } = {}) {
  const messages = channel.messages();
  const heard = transcript.flatMap((entry) => (entry.kind === 'player' ? entry : []));
  const said = messages.filter(
    ({ id, author }) => !author.bot && (complete || heard.some((one) => one.messageId === id)),
  );
  const subjects = messages
    .flatMap(buttonsOf)
    .flatMap(({ custom_id }) => /:(?:whisper|retry):(.*)/.exec(custom_id)?.[1] ?? []);
  return {
    shown: {
      posts: joined(messages.flatMap(lineOfMessage)),
      players: said.map(({ content }) => content),
      pings: messages.filter(({ author }) => author.bot).flatMap(({ pings }) => pings),
      openable: subjects,
    },
    stored: {
      posts: joined(transcript.flatMap(lineOfEntry)),
      players: heard.map(({ text }) => text),
      pings: transcript.flatMap((entry) => (entry.kind === 'notify' ? entry.player : [])),
      openable: transcript.map(({ id }) => id).filter((id) => subjects.includes(id)),
    },
  };
}
