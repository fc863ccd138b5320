import { randomUUID } from 'node:crypto';
import type { Approval, Chat, ChatEvent, Entry } from '#core';
import { isRefusal } from '../errors.ts';
import { quiet } from '../markdown.ts';
import type { Scene } from '../scene.ts';
import { createLane, type Lane } from '../work.ts';
import { controlButtons } from './buttons.ts';
import { approvalButtons, approvalCard } from './cards.ts';
import { Drafts } from './drafts.ts';
import { type Outlet, showEntry, showRunning } from './entries.ts';
import { tellHost } from './host.ts';
import { approvalKey } from './posts.ts';
import { createTyping, type Typing } from './typing.ts';
import { voiceOf } from './voice.ts';

/** Turns one chat's events into what its channel shows, in their order. */
export class Screen {
  /** The `seq` of the first entry that came as an event. Catching up is only for those before it. */
  firstHeard = Infinity;
  readonly #scene: Scene;
  readonly #outlet: Outlet;
  readonly #typing: Typing;
  readonly #fastLane: Lane;
  /** Calls that have started and not ended. */
  readonly #running = new Set<string>();
  #replying = false;
  #settles = 0;

  constructor(scene: Scene) {
    const { bot, place, posts } = scene;
    this.#scene = scene;
    this.#outlet = { bot, place, posts, drafts: new Drafts(bot, posts, scene.showing) };
    this.#typing = createTyping(bot, place);
    this.#fastLane = scene.whenOpen(createLane(bot.work, place.id));
  }

  hear(event: ChatEvent, chat: Chat): void {
    const { showing } = this.#scene;
    const { drafts, posts } = this.#outlet;
    switch (event.type) {
      case 'accepted':
        this.#prepare(chat, chat.scenario.roles.find(({ onStage }) => onStage)?.key);
        break;
      case 'speaking':
        this.#replying = true;
        this.#typing.start();
        this.#prepare(chat, event.role);
        break;
      case 'text':
        this.#typing.stop();
        drafts.add(event.id, () => voiceOf(chat.scenario, event.role, event.speaker), event.delta);
        break;
      case 'calling':
        if (this.#replying) this.#typing.start();
        this.#running.add(event.id);
        showing('show a call', () => this.#running.has(event.id) && showRunning(this.#outlet, event.id, event.call));
        break;
      case 'entry':
        this.#hearEntry(chat, event.entry);
        break;
      case 'retract':
        for (const id of event.ids) drafts.drop(id);
        showing('take messages back', () => posts.remove(event.ids));
        if (!this.#replying) this.settle(chat);
        break;
      case 'approval':
        if (!event.approval.answer) this.#typing.stop();
        showing('show an approval', () => this.#showApproval(event.approval));
        if (!this.#replying) this.settle(chat);
        break;
      case 'controls':
        if (!this.#replying) this.settle(chat);
        break;
      case 'notice':
        this.#typing.stop();
        this.#scene.warn(event.code, event.text);
        break;
      case 'idle':
        this.#endTurn(chat);
    }
  }

  isStreaming(id: string): boolean {
    return this.#outlet.drafts.isStreaming(id);
  }

  /** A quiet line from the bot, after all that is waiting to be shown. */
  say(line: string): void {
    this.#scene.showing('post a line', () =>
      this.#outlet.posts.show(`~${randomUUID().slice(-8)}`, [{ text: quiet(line) }]),
    );
  }

  /** Moves the buttons and saves the memo, unless more is queued by then that will do the same. */
  settle(chat: Chat): void {
    const ticket = ++this.#settles;
    this.#scene.showing('place the buttons', async () => {
      if (ticket !== this.#settles) return;
      try {
        const { status, buttons } = await chat.snapshot();
        await this.#outlet.posts.placeControls(status === 'playing' ? controlButtons(buttons) : []);
        this.#scene.memo.edition = this.#scene.bot.editions.get(chat.scenario.name);
      } finally {
        await this.#scene.save();
      }
    });
  }

  /** Shows a stored entry, after any that the bot was not allowed to post before. */
  async show(chat: Chat, entry: Entry): Promise<void> {
    const { memo } = this.#scene;
    const owed = memo.heldBack ? await chat.transcript({ after: memo.shown }) : [];
    for (const next of [...owed.filter(({ seq }) => seq < entry.seq), entry])
      if (!(await this.#advance(chat, next))) break;
    this.#outlet.drafts.drop(entry.id);
  }

  close(): void {
    this.#typing.stop();
    this.#outlet.drafts.dropAll();
  }

  /** Shows an entry and tells the host, unless that has been done. Gives false if the bot may not post it. */
  async #advance(chat: Chat, entry: Entry): Promise<boolean> {
    const { memo, place, posts } = this.#scene;
    if (entry.seq <= memo.shown) return true;
    const { unsent } = posts;
    if (!memo.early.includes(entry.seq)) await this.#present(chat, entry);
    memo.heldBack = posts.unsent > unsent ? entry.id : undefined;
    if (memo.heldBack) return false;
    memo.shown = entry.seq;
    memo.early = memo.early.filter((seq) => seq > memo.shown);
    // After a crash, the channel's history tells what was posted. It cannot tell of these.
    const leavesNoTrace = entry.kind === 'appTrigger' || entry.kind === 'whisper';
    if (leavesNoTrace || !place.may('ReadMessageHistory')) await this.#scene.save();
    return true;
  }

  /** What is still provisional now was lost with a failed write, and is taken back. */
  #endTurn(chat: Chat): void {
    const { drafts, posts } = this.#outlet;
    const lost = [...drafts.unfinished(), ...this.#running];
    for (const id of lost) drafts.drop(id);
    this.#replying = false;
    this.#running.clear();
    this.#typing.stop();
    this.#scene.showing('end a turn', () => {
      Object.assign(this.#outlet, { anchor: undefined, allowed: undefined });
      return lost.length > 0 && posts.remove(lost);
    });
    this.settle(chat);
  }

  #prepare(chat: Chat, role: string | undefined): void {
    const { bot, place, poster } = this.#scene;
    if (role === undefined) return;
    const prepare = (): Promise<unknown> => place.find().then(() => poster.prepare(voiceOf(chat.scenario, role)));
    bot.work.run('find a webhook', prepare, place.id);
  }

  #hearEntry(chat: Chat, entry: Entry): void {
    const { memo, showing } = this.#scene;
    this.firstHeard = Math.min(this.firstHeard, entry.seq);
    this.#outlet.drafts.stop(entry.id);
    this.#running.delete(entry.id);
    const early =
      entry.immediate &&
      this.#fastLane('show an entry', async () => {
        if (entry.seq <= memo.shown) return;
        await this.#present(chat, entry);
        memo.early.push(entry.seq);
      });
    showing('show an entry', async () => {
      await early;
      await this.show(chat, entry);
    });
  }

  async #present(chat: Chat, entry: Entry): Promise<void> {
    if (entry.id !== this.#scene.memo.heldBack) tellHost(this.#outlet, chat, entry);
    try {
      await showEntry(this.#outlet, chat, entry);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.#scene.bot.work.report('post a message', error, chat.id);
      this.#scene.warn('refused', `Discord refused a message of this scene (error ${error.code}).`);
    }
  }

  async #showApproval(approval: Approval): Promise<void> {
    const key = approvalKey(approval.id);
    const { posts } = this.#outlet;
    if (approval.answer && posts.messagesOf(key).length === 0) return;
    await posts.show(key, [{ embed: approvalCard(approval, 'public'), buttons: approvalButtons(approval) }]);
    if (approval.answer?.allowed) this.#outlet.allowed = approval.name;
    if (!approval.answer) await this.#scene.save();
  }
}
