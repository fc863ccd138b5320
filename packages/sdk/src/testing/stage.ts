import { setImmediate } from 'node:timers/promises';
import {
  type Chat,
  createEngine,
  type Engine,
  type Outcome,
  openStore,
  type Scenario,
  StageflagError,
  type StartOptions,
} from '#core';
import { fakeClock } from './fake-clock.ts';
import { checkLines, neverAsked } from './misuse.ts';
import { blankTurn, type Notes, takeNote } from './notes.ts';
import type { RehearseOptions } from './scene.ts';
import { type Lines, type Playing, scriptedModel, toPlay } from './scripted-model.ts';

const CHAT_ID = 'rehearsal';

/** The real engine on a scripted model, a fake clock and a store in memory, driven one step at a time. */
export class Stage {
  readonly notes: Notes = { turn: blankTurn(), entries: [], approvals: [] };
  readonly #clock = fakeClock();
  readonly #store = openStore('memory:');
  readonly #scenario: Scenario;
  readonly #options: RehearseOptions;
  /** The steps that are not over, oldest first. There are several only while a reply waits for approval. */
  readonly #steps = new Map<Playing, Promise<unknown>>();
  #engine?: Engine;
  #chat?: Chat;
  #onHold: (() => void)[] = [];

  constructor(scenario: Scenario, options: RehearseOptions) {
    this.#scenario = scenario;
    this.#options = options;
  }

  get chat(): Chat {
    if (!this.#chat) throw new StageflagError('no_chat', 'The rehearsal has no chat.');
    return this.#chat;
  }

  /** Whether a reply waits for Allow or Deny, so that no other turn can run. */
  get isHeld(): boolean {
    return this.notes.approvals.some(({ role }) => role !== undefined);
  }

  /** Starts the chat, or without `start` opens it again in a new engine. */
  async open(start?: StartOptions): Promise<void> {
    await this.#engine?.close({ graceSeconds: 0 });
    await Promise.allSettled(this.#steps.values());
    const { host, limits, logger } = this.#options;
    const model = scriptedModel(() => this.#steps.keys().next().value ?? toPlay({}));
    const settings = {
      model,
      host,
      limits,
      logger,
      store: this.#store,
      clock: this.#clock,
      budget: false,
      earlyReply: false,
    } as const;
    this.#engine = await createEngine({ scenarios: [this.#scenario], shard: { id: 0, count: 1 }, ...settings });
    this.#engine.subscribe((event) => {
      takeNote(this.notes, event);
      if (this.isHeld) for (const resolve of this.#onHold.splice(0)) resolve();
    });
    this.#chat = await (start ? this.#engine.start(CHAT_ID, this.#scenario.name, start) : this.#engine.open(CHAT_ID));
  }

  /** Waits for `work`, unless a reply is, or comes to be, held for approval. */
  async quiet(work: Promise<unknown> = Promise.all([...this.#steps.values(), this.chat.settled()])): Promise<void> {
    work.catch(() => {});
    // The store is in memory, so by now an answer or a time-out has lifted the hold that it settles.
    await setImmediate();
    if (this.isHeld) return;
    await Promise.race([work, new Promise<void>((resolve) => this.#onHold.push(resolve))]);
  }

  async advance(seconds: number, lines?: Lines): Promise<void> {
    if (!(seconds >= 0)) throw new StageflagError('bad_input', 'Time moves on with scene.advance({ seconds: 60 }).');
    const passing = this.#clock.advance(seconds * 1000, (started) => this.quiet(started));
    await Promise.all([
      passing,
      this.step(() => passing.then(() => this.chat.settled()).then(() => ({ ok: true })), lines),
    ]);
    await this.quiet();
  }

  /** Plays one step with the model's lines for it. */
  async step(act: () => Promise<Outcome>, lines: Lines = {}): Promise<Outcome> {
    checkLines(lines, this.#scenario);
    const playing = toPlay(lines);
    let outcome: Outcome | undefined;
    if (!this.isHeld) this.notes.turn = blankTurn();
    const done = act()
      .then(async (result) => {
        outcome = result;
        const [pick] = playing.unasked;
        if (pick === undefined || !result.ok) return;
        const parts = (await this.chat.parts()).map(({ part }) => part);
        throw neverAsked(pick, parts);
      })
      .finally(() => this.#steps.delete(playing));
    this.#steps.set(playing, done);
    await this.quiet();
    return outcome ?? { ok: true, awaiting: this.notes.approvals.at(-1)?.id };
  }
}
