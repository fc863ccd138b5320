import type { APIMessage } from 'discord.js';
import { PAGE_LENGTH, type Place } from '../place.ts';
import type { Scene } from '../scene.ts';
import { isNewer } from '../snowflake.ts';
import { editedAt, isOwn } from './reading.ts';

const MOST_PAGES = 5;

/** What happened in a channel while the bot was not listening. `isCut` says that older missed messages were left out. */
export type Gap = { missed: APIMessage[]; isCut?: boolean; edited: APIMessage[]; deleted: string[] };

/** The newest messages, oldest first, and an id after which none is left out. */
type Stretch = { messages: APIMessage[]; from: string };

/** Reads back until all these ids are covered. A history that the bot may not read is empty, so that proves nothing. */
async function readBack(place: Place, ids: string[]): Promise<Stretch | undefined> {
  const messages: APIMessage[] = [];
  for (let pages = 1; ; pages++) {
    const page = await place.history({ before: messages[0]?.id });
    messages.unshift(...page);
    const from = page.length > 0 && page.length < PAGE_LENGTH ? '0' : messages[0]?.id;
    if (from === undefined) return undefined;
    if (page.length === 0 || pages === MOST_PAGES || !ids.some((id) => isNewer(from, id))) return { messages, from };
  }
}

export async function readGap({ bot, place, memo }: Scene): Promise<Gap> {
  const { heard, said = [], edits = {}, shown, posts } = memo;
  const finished = posts.filter(({ seq = 0, reaction }) => !reaction && seq <= shown).map(({ id }) => id);
  const stretch = await readBack(place, heard ? [heard, ...said] : said);
  if (!stretch) return { missed: [], edited: [], deleted: [] };
  const { messages, from } = stretch;
  const standing = new Set(messages.map(({ id }) => id));
  // The start of a very long gap is not heard, but may hold posts of ours that a crash left unsaved.
  const start = heard && isNewer(from, heard) ? await place.history({ after: heard }) : [];
  const skipped = start.filter(({ id }) => isNewer(from, id));
  const later = heard ? messages.filter(({ id }) => isNewer(id, heard)) : [];
  return {
    missed: [...skipped.filter((message) => isOwn(bot, message)), ...later],
    isCut: skipped.length > 0,
    edited: messages.filter((message) => said.includes(message.id) && editedAt(message) > (edits[message.id] ?? 0)),
    deleted: [...said, ...finished].filter((id) => isNewer(id, from) && !standing.has(id)),
  };
}
