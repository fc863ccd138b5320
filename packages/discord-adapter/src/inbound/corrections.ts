import type { Scene } from '../scene.ts';
import { editedAt, type Incoming, isOwn, isPlayers, textOf } from './reading.ts';
import { tellIfRefused } from './refusals.ts';

/** A webhook's edit may be of a proxy's repost, which the chat knows by that id. */
export async function hearEdit(scene: Scene, message: Incoming): Promise<void> {
  const chat = (message.webhook_id || isPlayers(message)) && !isOwn(scene.bot, message) && (await scene.chat());
  if (!chat) return;
  const text = textOf(scene, message);
  const editing = (text ? chat.edit(message.id, { text }) : chat.erase(message.id)).then((outcome) => {
    if (outcome.ok) scene.noteEdit(message.id, editedAt(message));
    return outcome;
  });
  tellIfRefused(scene, editing, message);
}

/** When a moderator deletes a finished post of ours, its entry goes too. One that is still streaming comes back. */
export async function hearDeletions(scene: Scene, messageIds: string[]): Promise<{ erasure?: Promise<void> }> {
  const ids: string[] = [];
  let movesButtons = false;
  for (const id of messageIds) {
    const post = scene.posts.hearDeletion(id);
    if (post === 'mine') continue;
    if (!post && !(await scene.proxies.hold(id))) ids.push(id);
    if (post?.seq && !scene.screen.isStreaming(post.key)) ids.push(post.key);
    movesButtons ||= Boolean(post?.controls);
  }
  const chat = (ids.length > 0 || movesButtons) && (await scene.chat());
  if (!chat) return {};
  if (movesButtons) scene.screen.settle(chat);
  return { erasure: ids.length > 0 ? tellIfRefused(scene, chat.erase(...ids)) : undefined };
}
