import { randomUUID } from 'node:crypto';
import type { Approval, Chat, ChatEvent, Entry } from '#core';
import { quiet } from '../markdown.ts';
import { isRefusal } from '../persist.ts';
import type { Table } from '../table.ts';
import { createLane, type Lane } from '../work.ts';
import { controlButtons } from './buttons.ts';
import { approvalButtons, approvalCard } from './cards.ts';
import { type Stage, showEntry, showRunning } from './entries.ts';
import { tellHost } from './host.ts';
import { approvalKey } from './posts.ts';
import { Speech } from './speech.ts';
import { createTyping, type Typing } from './typing.ts';
import { voiceOf } from './voice.ts';

/** Turns one chat's events into what its channel shows, in their order. */
export class Screen {
  readonly stage: Stage;
  /** The `seq` of the first entry that came as an event. Catching up is only for those before it. */
  firstHeard = Infinity;
  readonly #table: Table;
  readonly #typing: Typing;
  readonly #fastLane: Lane;
  /** Calls that have started and not ended. */
  readonly #running = new Set<string>();
  #replying = false;
  #settles = 0;

  constructor(table: Table) {
    const { bot, place, posts } = table;
    this.#table = table;
    this.stage = { bot, place, posts, speech: new Speech(bot, posts, table.showing) };
    this.#typing = createTyping(bot, place);
    this.#fastLane = table.whenOpen(createLane(bot.work, place.id));
  }

  hear(event: ChatEvent, chat: Chat): void {
    const { showing } = this.#table;
    const { speech, posts } = this.stage;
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
        speech.add(event.id, () => voiceOf(chat.scenario, event.role, event.speaker), event.delta);
        break;
      case 'calling':
        if (this.#replying) this.#typing.start();
        this.#running.add(event.id);
        showing('show a call', () => this.#running.has(event.id) && showRunning(this.stage, event.id, event.call));
        break;
      case 'entry':
        this.#hearEntry(chat, event.entry);
        break;
      case 'retract':
        for (const id of event.ids) speech.drop(id);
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
        this.#table.warn(event.code, event.text);
        break;
      case 'idle':
        this.#endTurn(chat);
    }
  }

  /** A quiet line from the bot, after all that is waiting to be shown. */
  say(line: string): void {
    this.#table.showing('post a line', () =>
      this.stage.posts.show(`~${randomUUID().slice(-8)}`, [{ text: quiet(line) }]),
    );
  }

  /** Moves the buttons and saves the memo, unless more is queued by then that will do the same. */
  settle(chat: Chat): void {
    const ticket = ++this.#settles;
    this.#table.showing('place the buttons', async () => {
      if (ticket !== this.#settles) return;
      try {
        const { status, buttons } = await chat.snapshot();
        await this.stage.posts.placeControls(status === 'playing' ? controlButtons(buttons) : []);
      } finally {
        await this.#table.save();
      }
    });
  }

  /** Shows a stored entry and tells the host, unless that has been done. */
  async deliver(chat: Chat, entry: Entry): Promise<void> {
    const { memo, place } = this.#table;
    if (entry.seq > memo.shown && !memo.early.includes(entry.seq)) await this.#present(chat, entry);
    this.stage.speech.drop(entry.id);
    memo.shown = Math.max(memo.shown, entry.seq);
    memo.early = memo.early.filter((seq) => seq > memo.shown);
    // After a crash, the channel's history tells what was posted. It cannot tell of these.
    const leavesNoTrace = entry.kind === 'appTrigger' || entry.kind === 'whisper';
    if (leavesNoTrace || !place.may('ReadMessageHistory')) await this.#table.save();
  }

  close(): void {
    this.#typing.stop();
    this.stage.speech.dropAll();
  }

  /** What is still provisional now was lost with a failed write, and is taken back. */
  #endTurn(chat: Chat): void {
    const { speech, posts } = this.stage;
    const lost = [...speech.unfinished(), ...this.#running];
    for (const id of lost) speech.drop(id);
    this.#replying = false;
    this.#running.clear();
    this.#typing.stop();
    this.#table.showing('end a turn', () => {
      this.stage.anchor = undefined;
      return lost.length > 0 && posts.remove(lost);
    });
    this.settle(chat);
  }

  #prepare(chat: Chat, role: string | undefined): void {
    const { bot, place, poster } = this.#table;
    if (role === undefined) return;
    const prepare = (): Promise<unknown> => place.find().then(() => poster.prepare(voiceOf(chat.scenario, role)));
    bot.work.run('find a webhook', prepare, place.id);
  }

  #hearEntry(chat: Chat, entry: Entry): void {
    const { memo, showing } = this.#table;
    this.firstHeard = Math.min(this.firstHeard, entry.seq);
    this.stage.speech.stop(entry.id);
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
      await this.deliver(chat, entry);
    });
  }

  async #present(chat: Chat, entry: Entry): Promise<void> {
    tellHost(this.stage, chat, entry);
    try {
      await showEntry(this.stage, chat, entry);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.#table.bot.work.report('post a message', error, chat.id);
      this.#table.warn('refused', `Discord refused a message of this scene (error ${error.code}).`);
    }
  }

  async #showApproval(approval: Approval): Promise<void> {
    const key = approvalKey(approval.id);
    const { posts } = this.stage;
    if (approval.answer && posts.messagesOf(key).length === 0) return;
    await posts.show(key, [{ embed: approvalCard(approval, 'public'), buttons: approvalButtons(approval) }]);
    if (!approval.answer) await this.#table.save();
  }
}
