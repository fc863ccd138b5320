import type { Bot } from '../bot.ts';
import { ignoring } from '../errors.ts';
import { isCrowded } from '../requests.ts';
import type { Lane } from '../work.ts';
import { type Content, piecesOf } from './content.ts';
import type { Posts } from './posts.ts';
import type { Voice } from './voice.ts';

/** The first words are few, so the first edit comes sooner than the others. */
const FIRST_EDIT_MS = 800;
const EDIT_MS = 2000;

type Draft = {
  voice: Voice;
  text: string;
  /** What the messages hold, and the start of that which is in messages that can no longer be edited. */
  shown: string;
  stuck: string;
  /** While it is queued or resting, new words only join `text`. */
  state: 'waiting' | 'busy' | 'over';
  timer?: NodeJS.Timeout;
};

/** A channel's streaming text: one request in flight, with only the newest words. */
export class Drafts {
  readonly #bot: Bot;
  readonly #posts: Posts;
  readonly #lane: Lane;
  readonly #drafts = new Map<string, Draft>();

  constructor(bot: Bot, posts: Posts, lane: Lane) {
    this.#bot = bot;
    this.#posts = posts;
    this.#lane = lane;
  }

  isStreaming(id: string): boolean {
    return this.#drafts.has(id);
  }

  unfinished(): string[] {
    return [...this.#drafts].flatMap(([id, { state }]) => (state === 'over' ? [] : id));
  }

  add(id: string, voice: () => Voice, delta: string): void {
    let draft = this.#drafts.get(id);
    if (!draft) {
      draft = { voice: voice(), text: '', shown: '', stuck: '', state: 'waiting' };
      this.#drafts.set(id, draft);
    }
    draft.text += delta;
    if (draft.state === 'waiting') this.#flush(id, draft);
  }

  /** No more of it is sent, until `finish`. */
  stop(id: string): void {
    const draft = this.#drafts.get(id);
    if (!draft) return;
    draft.state = 'over';
    clearTimeout(draft.timer);
  }

  /** Shows the text as it was stored. */
  async finish(id: string, voice: Voice, text: string): Promise<void> {
    const draft = this.#drafts.get(id) ?? { shown: '', stuck: '' };
    this.drop(id);
    await this.#show(id, Object.assign(draft, { voice }), text, false);
  }

  drop(id: string): void {
    this.stop(id);
    this.#drafts.delete(id);
  }

  dropAll(): void {
    for (const id of this.#drafts.keys()) this.drop(id);
  }

  #flush(id: string, draft: Draft): void {
    draft.state = 'busy';
    this.#lane('stream a reply', async () => {
      if (draft.state === 'over') return;
      const isFirst = this.#posts.messagesOf(id).length === 0;
      const { text } = draft;
      // If Discord refuses the words so far, it is asked only once more, with the whole text.
      await this.#show(id, draft, text, true).catch((error) => ignoring()(error) ?? this.stop(id));
      if (draft.state !== 'busy') return;
      const hasWords = /[^\s*_~|`\\]/.test(text);
      const rested = (): void => {
        if (draft.text === text) draft.state = 'waiting';
        else if (hasWords && isCrowded(this.#bot)) draft.timer = setTimeout(rested, EDIT_MS).unref();
        else this.#flush(id, draft);
      };
      draft.timer = setTimeout(rested, !hasWords ? 0 : isFirst ? FIRST_EDIT_MS : EDIT_MS).unref();
    });
  }

  async #show(
    id: string,
    draft: Pick<Draft, 'voice' | 'shown' | 'stuck'>,
    text: string,
    unfinished: boolean,
  ): Promise<void> {
    const pieces = (): Content[] =>
      piecesOf(
        text.trimStart().startsWith(draft.stuck) ? text.trimStart().slice(draft.stuck.length) : text,
        draft.voice,
        unfinished,
      );
    if (!(await this.#posts.show(id, pieces()))) {
      this.#posts.abandon(id);
      draft.stuck = draft.shown;
      await this.#posts.show(id, pieces());
    }
    draft.shown = text.trim();
  }
}
