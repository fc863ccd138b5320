import type { Scene } from '../scene.ts';
import { isNewer } from '../snowflake.ts';
import { type Incoming, textOf } from './reading.ts';
import { tellIfRefused } from './refusals.ts';

/** A proxy bot reposts within this time of the original, and deletes it within `HOLD_MS` before the repost. */
const RECENT_MS = 10_000;
const HOLD_MS = 2500;

/** Tupperbox shows a reply as a quotation above the text. */
const QUOTATION = /^(?:> .*\n)+/;

type Seen = { message: Incoming; at: number; held?: NodeJS.Timeout };

function wordsOf({ content }: Incoming): string {
  return content.replace(QUOTATION, '').trim();
}

/** The proxy's tags, such as `k:` or brackets, are around the text that it reposts. */
function isCopyOf(copy: Incoming, original: Incoming): boolean {
  return isNewer(copy.id, original.id) && wordsOf(copy) !== '' && original.content.includes(wordsOf(copy));
}

/**
 * PluralKit and Tupperbox delete a player's message and repost it under another name. The original has started its
 * turn by then, so the two are joined afterwards, whichever of the deletion and the repost comes first.
 */
export class Proxies {
  readonly #scene: Scene;
  #originals: Seen[] = [];
  #copies: Seen[] = [];

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  hearOriginal(message: Incoming): void {
    this.#expire();
    this.#originals.push({ message, at: Date.now() });
  }

  async hearCopy(message: Incoming): Promise<void> {
    this.#expire();
    const original = this.#originals.find((seen) => seen.held && isCopyOf(message, seen.message));
    if (original) await this.#join(original, message);
    else this.#copies.push({ message, at: Date.now() });
  }

  /** Takes charge of a deletion, if it may be a proxy's. */
  async hold(id: string): Promise<boolean> {
    this.#expire();
    const original = this.#originals.find(({ message }) => message.id === id);
    if (!original) return false;
    const copy = this.#copies.find(({ message }) => isCopyOf(message, original.message));
    this.#copies = this.#copies.filter((other) => other !== copy);
    if (copy) await this.#join(original, copy.message);
    else original.held ??= setTimeout(() => this.#erase(original), HOLD_MS).unref();
    return true;
  }

  /** Carries out the held deletions now. */
  release(): void {
    for (const original of this.#originals.filter(({ held }) => held)) this.#erase(original);
  }

  forget(playerId: string): void {
    for (const original of this.#originals.filter(({ message }) => message.author.id === playerId))
      this.#drop(original);
  }

  close(): void {
    for (const original of this.#originals) this.#drop(original);
  }

  async #join(original: Seen, copy: Incoming): Promise<void> {
    this.#drop(original);
    await this.#scene.noteSaid(copy.id);
    const chat = await this.#scene.chat();
    const content = original.message.content.includes(copy.content) ? copy.content : wordsOf(copy);
    const text = textOf(this.#scene, { ...copy, content });
    const { id } = original.message;
    if (chat)
      tellIfRefused(
        this.#scene,
        text ? chat.edit(id, { id: copy.id, speaker: copy.author.username, text }) : chat.erase(id),
      );
  }

  #erase(original: Seen): void {
    this.#drop(original);
    this.#scene.hearing('erase a message', async () => {
      const chat = await this.#scene.chat();
      if (chat) tellIfRefused(this.#scene, chat.erase(original.message.id));
    });
  }

  #drop(original: Seen): void {
    clearTimeout(original.held);
    this.#originals = this.#originals.filter((other) => other !== original);
  }

  #expire(): void {
    const isFresh = ({ at, held }: Seen): boolean => Boolean(held) || Date.now() - at < RECENT_MS;
    this.#originals = this.#originals.filter(isFresh);
    this.#copies = this.#copies.filter(isFresh);
  }
}
