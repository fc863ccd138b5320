import type { APIMessage } from 'discord.js';
import { shortHash } from '../hash.ts';
import type { Memo, Post } from '../memo.ts';
import { isNewer } from '../snowflake.ts';
import { type Button, MOST_BUTTONS, ROW_LENGTH, rowsOf } from './buttons.ts';
import { bodyOf, type Content, customIdsOf, isCopy, NO_PINGS } from './content.ts';
import type { Poster, Sent } from './poster.ts';

/** Enough for the deepest undo. Older messages stay in the channel, and are forgotten. */
const MOST_POSTS = 200;
/** The key of a message that is there only to carry the scene's buttons. */
const CARRIER = '~controls';

export function approvalKey(id: string): string {
  return `~approval:${id}`;
}

/** Keeps a channel's messages in line with what they should show. Asking twice for the same changes nothing. */
export class Posts {
  /** Messages of the bot's that the memo does not know, since a crash came before it was saved. */
  strays: APIMessage[] = [];
  /** Counts the messages that had no way into the channel. A sound is just left out. */
  unsent = 0;
  readonly #poster: Poster;
  readonly #memo: Memo;
  readonly #showing = new WeakMap<Post, string>();
  readonly #deleted = new Set<string>();

  constructor(poster: Poster, memo: Memo) {
    this.#poster = poster;
    this.#memo = memo;
  }

  messagesOf(key: string): Post[] {
    return this.#memo.posts.filter((post) => post.key === key && !post.reaction);
  }

  newest(): Post | undefined {
    return this.#memo.posts.findLast((post) => !post.reaction && post.key !== CARRIER);
  }

  /** Edits, sends and deletes until the key's messages are these. Gives false if one can no longer be edited. */
  async show(key: string, contents: Content[]): Promise<boolean> {
    const posts = this.messagesOf(key);
    for (const [index, content] of contents.entries()) {
      const post = posts[index];
      const edited = post ? await this.#edit(post, content) : 'deleted';
      if (edited === 'stuck') return false;
      if (edited === 'done') continue;
      // What follows a deleted message is sent again too, or the text would be out of order.
      await this.#delete(posts.splice(index).filter((later) => later !== post));
      await this.#send(key, content);
    }
    await this.#delete(posts.slice(contents.length));
    return true;
  }

  /** Leaves a key's messages as they are, so that `show` starts new ones. They still go when the key is removed. */
  abandon(key: string): void {
    for (const post of this.messagesOf(key)) post.key = `~stuck:${key}`;
  }

  /** Says whether the post had room for it. */
  async addButton(post: Post, button: Button): Promise<boolean> {
    const { buttons = [] } = post;
    if (buttons.some(({ custom_id }) => custom_id === button.custom_id)) return true;
    return buttons.length < ROW_LENGTH && this.#setButtons(post, [...buttons, button]);
  }

  /** Replaces the key's reaction, or without an emoji removes it. Says whether it now has one. */
  async react(key: string, reaction?: string, messageId?: string): Promise<boolean> {
    await this.#delete(this.#memo.posts.filter((post) => post.key === key && post.reaction));
    if (!reaction || !messageId || !(await this.#poster.react(messageId, reaction, 'put'))) return false;
    this.#add({ id: messageId, key, reaction });
    return true;
  }

  /** Takes back all that shows these entries: messages, reactions and pills. */
  async remove(ids: string[]): Promise<void> {
    const gone = new Set(ids);
    const isGone = (name: string): boolean => gone.has(name.slice(name.lastIndexOf(':') + 1));
    await this.#delete(this.#memo.posts.filter(({ key }) => isGone(key)).reverse());
    for (const post of [...this.#memo.posts]) {
      const kept = post.buttons?.filter(({ custom_id }) => !isGone(custom_id));
      if (kept && kept.length !== post.buttons?.length) await this.#setButtons(post, kept);
    }
  }

  /** Puts the scene's buttons under the newest message, and under no other. */
  async placeControls(controls: Button[]): Promise<void> {
    const newest = this.newest();
    const hash = shortHash(JSON.stringify(controls));
    const fits = controls.length + (newest?.buttons?.length ? ROW_LENGTH : 0) <= MOST_BUTTONS;
    const carrier = this.#memo.posts.findLast((post) => post === newest || post.key === CARRIER);
    let holder: Post | undefined;
    if (controls.length > 0) {
      holder = carrier === newest && !fits ? undefined : carrier;
      const holds = holder && (holder.controls === hash || (await this.#setButtons(holder, holder.buttons, controls)));
      if (!holds) holder = await this.#send(CARRIER, { buttons: controls });
      if (holder) holder.controls = hash;
      if (holder?.key === CARRIER) holder.buttons = undefined;
    }
    for (const post of this.#memo.posts.filter((other) => other !== holder)) {
      if (post.key === CARRIER) await this.#delete([post]);
      else if (post.controls) await this.#setButtons(post, post.buttons);
    }
  }

  /** Notes that a message was deleted. Gives its post if it was ours, and `mine` if the plugin deleted it. */
  hearDeletion(id: string): Post | 'mine' | undefined {
    if (this.#deleted.delete(id)) return 'mine';
    const post = this.#memo.posts.find((known) => known.id === id && !known.reaction);
    this.#memo.posts = this.#memo.posts.filter((known) => known.id !== id);
    return post;
  }

  async deleteMessage(sent: Sent): Promise<void> {
    this.#deleted.add(sent.id);
    await this.#poster.delete(sent);
  }

  /** A stray that shows this already. One that stands too high in the channel is deleted, to be sent again in order. */
  async #adopt(content: Content): Promise<APIMessage | undefined> {
    const copies = this.strays.filter((message) => isCopy(message, content));
    const inPlace = copies.find(({ id }) => isNewer(id, this.newest()?.id ?? '0'));
    const stray = inPlace ?? copies[0];
    this.strays = this.strays.filter((message) => message !== stray);
    if (stray && !inPlace) await this.deleteMessage({ id: stray.id, hook: stray.webhook_id });
    return inPlace;
  }

  async #send(key: string, content: Content): Promise<Post | undefined> {
    const stray = await this.#adopt(content);
    this.#poster.accountFor(this.#memo.heard);
    this.#poster.accountFor(this.newest()?.id);
    const sent = stray ? { id: stray.id, hook: stray.webhook_id } : await this.#poster.send(content);
    if (!sent && !content.file) this.unsent++;
    if (!sent) return undefined;
    const hasMore = stray && customIdsOf(stray).length > (content.buttons?.length ?? 0);
    const post = this.#add({ ...sent, key, buttons: content.buttons, controls: hasMore ? 'unknown' : undefined });
    this.#showing.set(post, JSON.stringify([content.text, content.embed]));
    return post;
  }

  #add(post: Post): Post {
    if (!post.key.startsWith('~')) post.seq = this.#memo.shown + 1;
    this.#memo.posts = [...this.#memo.posts.slice(1 - MOST_POSTS), post];
    return post;
  }

  async #edit(post: Post, content: Content): ReturnType<Poster['edit']> {
    const showing = JSON.stringify([content.text, content.embed]);
    if (this.#showing.get(post) === showing) return 'done';
    const edited = await this.#poster.edit(post, bodyOf(content, this.#poster.mannerOf(post, content)));
    if (edited === 'deleted') this.#forget(post);
    if (edited !== 'done') return edited;
    this.#showing.set(post, showing);
    if (content.buttons) Object.assign(post, { buttons: content.buttons, controls: undefined });
    return edited;
  }

  /** A message that Discord will not let us change, as in an archived thread, is not tried again. */
  async #setButtons(post: Post, buttons: Button[] = [], controls: Button[] = []): Promise<boolean> {
    post.controls = undefined;
    const edited = await this.#poster.edit(post, { components: rowsOf(buttons, controls), allowed_mentions: NO_PINGS });
    if (edited === 'deleted') this.#forget(post);
    if (edited === 'done') post.buttons = buttons.length > 0 ? buttons : undefined;
    return edited === 'done';
  }

  async #delete(posts: Post[]): Promise<void> {
    for (const post of posts) {
      await (post.reaction ? this.#poster.react(post.id, post.reaction, 'delete') : this.deleteMessage(post));
      this.#forget(post);
    }
  }

  #forget(post: Post): void {
    this.#memo.posts = this.#memo.posts.filter((other) => other !== post);
  }
}
