import type { APIMessage } from 'discord.js';
import { PAGE_LENGTH } from '../place.ts';
import type { Scene } from '../scene.ts';
import { isNewer } from '../snowflake.ts';
import { editedAt, isOwn } from './reading.ts';

const MOST_PAGES = 5;

/** `isCut` says that older ones were left out. */
type Missed = { missed: APIMessage[]; isCut?: boolean };

/** What happened in a channel while the bot was not listening. */
export type Gap = Missed & { edited: APIMessage[]; deleted: string[] };

/** Of a very long gap, the newest pages are heard. Its first page is read for posts of ours that a crash left unsaved. */
async function readMissed({ bot, place, memo }: Scene, newest: APIMessage[]): Promise<Missed> {
  const { heard } = memo;
  if (!heard) return { missed: [] };
  const missed: APIMessage[] = [];
  let page = newest;
  for (let pages = 1; ; pages++) {
    missed.unshift(...page.filter(({ id }) => isNewer(id, heard)));
    if (missed.length < pages * PAGE_LENGTH) return { missed };
    if (pages === MOST_PAGES) break;
    page = await place.history({ before: missed[0]?.id });
  }
  const skipped = (await place.history({ after: heard })).filter(({ id }) => isNewer(missed[0]?.id ?? '', id));
  return { missed: [...skipped.filter((message) => isOwn(bot, message)), ...missed], isCut: skipped.length > 0 };
}

/** A history that the bot may not read comes back empty, so an empty one proves no deletion. */
export async function readGap(scene: Scene): Promise<Gap> {
  const { said = [], edits = {}, shown, posts } = scene.memo;
  const finished = posts.filter(({ seq = 0, reaction }) => !reaction && seq <= shown).map(({ id }) => id);
  const newest = await scene.place.history();
  const [oldest] = newest;
  const isCovered = (id: string): boolean => !!oldest && (newest.length < PAGE_LENGTH || isNewer(id, oldest.id));
  const standing = new Set(newest.map(({ id }) => id));
  return {
    ...(await readMissed(scene, newest)),
    edited: newest.filter((message) => said.includes(message.id) && editedAt(message) > (edits[message.id] ?? 0)),
    deleted: [...said, ...finished].filter((id) => isCovered(id) && !standing.has(id)),
  };
}
