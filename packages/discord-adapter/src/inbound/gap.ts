import type { APIMessage } from 'discord.js';
import { PAGE_LENGTH } from '../place.ts';
import type { Scene } from '../scene.ts';
import { isNewer } from '../snowflake.ts';
import { editedAt } from './reading.ts';

const MOST_PAGES = 5;

/** What happened in a channel while the bot was not listening. */
export type Gap = { missed: APIMessage[]; edited: APIMessage[]; deleted: string[] };

async function readMissed({ place, memo: { heard } }: Scene, newest: APIMessage[]): Promise<APIMessage[]> {
  if (!heard) return [];
  const later = newest.filter(({ id }) => isNewer(id, heard));
  if (later.length < PAGE_LENGTH) return later;
  const missed: APIMessage[] = [];
  for (let page = 0; page < MOST_PAGES && missed.length === page * PAGE_LENGTH; page++) {
    missed.push(...(await place.history(missed.at(-1)?.id ?? heard)));
  }
  return missed;
}

/** A history that the bot may not read comes back empty, so an empty one proves no deletion. */
export async function readGap(scene: Scene): Promise<Gap> {
  const { said = [], edited = 0, shown, posts } = scene.memo;
  const finished = posts.filter(({ seq = 0, reaction }) => !reaction && seq <= shown).map(({ id }) => id);
  const newest = await scene.place.history();
  const [oldest] = newest;
  const isCovered = (id: string): boolean => !!oldest && (newest.length < PAGE_LENGTH || isNewer(id, oldest.id));
  const standing = new Set(newest.map(({ id }) => id));
  return {
    missed: await readMissed(scene, newest),
    edited: newest.filter((message) => said.includes(message.id) && editedAt(message) > edited),
    deleted: [...said, ...finished].filter((id) => isCovered(id) && !standing.has(id)),
  };
}
