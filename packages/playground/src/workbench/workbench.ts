import { EventEmitter, on } from 'node:events';
import { Events } from 'discord.js';
import {
  type Chat,
  type ChatEvent,
  type Model,
  messageOf,
  type Scenario,
  StageflagError,
  type StartOptions,
} from '#core';
import type { Interaction } from '../discord/driver.ts';
import { understudy } from '../understudy/understudy.ts';
import { byHand, type Hand } from './by-hand.ts';
import { skippingClock } from './clock.ts';
import { type Form, formOf } from './form.ts';
import { namesAt } from './posts.ts';
import { createRecorder, type Recording } from './recording.ts';
import { readCommand } from './slash.ts';
import { openStage } from './stage.ts';
import { openTable, type Table } from './table.ts';
import { createTimeline, type Timeline } from './timeline.ts';

const LONGEST_SKIP = 30 * 24 * 60 * 60;

/** A scenario's file, as it is saved again and again. */
export type Source = {
  path: string;
  load(): Promise<Scenario>;
  onSave(listener: () => void): void;
};

export type WorkbenchOptions = Pick<StartOptions, 'seed' | 'style'> & {
  source: Source;
  /** Default: the understudy. */
  model?: Model;
  /** Told of reloads, warnings and errors. */
  report(text: string): void;
};

/** All that the terminal and the page share. A deed resolves once the bot has it; `settle` waits for what follows. */
export type Workbench = {
  path: string;
  table: Table;
  hand: Hand;
  timeline: Timeline;
  /** Emits `change` whenever there may be something new to show. */
  news: EventEmitter;
  status: Readonly<Status>;
  chat(): Chat;
  recording(): Recording;
  /** A name that is new joins as a player. */
  become(name: string): void;
  /** A message or a slash command. */
  type(line: string, replyTo?: string): Promise<Form | undefined>;
  press(message: string, button: string): Promise<Form | undefined>;
  submit(form: string, values: Record<string, string | string[]>): Promise<Form | undefined>;
  skip(seconds: number): Promise<void>;
  /** Resolves once no reload is under way. */
  reloaded(): Promise<void>;
  /** Waits for `work`, unless that is itself waiting for the author. */
  unlessHeld<Result>(work: Promise<Result>): Promise<Result | undefined>;
  /** Resolves when all is played and posted, or a reply waits for the author. */
  settle(): Promise<void>;
  close(): Promise<void>;
};

type Status = {
  understudy: boolean;
  scenario: Scenario;
  /** Why the newest save did not load. The version before it is still in play. */
  loadError?: string;
  reloads: number;
  modelFailed: boolean;
  /** The role that is writing. */
  speaking?: string;
  /** The ids of the approvals that hold up a reply. */
  awaited: Set<string>;
};

function track(status: Status, event: ChatEvent): void {
  if (event.type === 'speaking') status.speaking = event.role;
  if (event.type === 'idle') status.speaking = undefined;
  if (event.type === 'approval' && event.approval.role) {
    status.awaited[event.approval.answer ? 'delete' : 'add'](event.approval.id);
  }
  if (event.type === 'trace' && event.step.type === 'problem') status.modelFailed ||= /^model_/.test(event.step.code);
}

export async function openWorkbench({ source, model, report, seed, style }: WorkbenchOptions): Promise<Workbench> {
  const scenario = await source.load();
  const status: Status = { understudy: !model, scenario, reloads: 0, modelFailed: false, awaited: new Set() };
  const news = new EventEmitter().setMaxListeners(0);
  let changes = 0;
  let reloading = Promise.resolve();
  let sending = Promise.resolve();

  function changed(): void {
    changes++;
    news.emit('change');
  }

  function warn({ part, err }: Record<string, unknown>, message: string): void {
    report([part && `${part}:`, message, err !== undefined && messageOf(err)].filter(Boolean).join(' '));
  }

  const table = await openTable();
  const clock = skippingClock();
  const hand = byHand(model ?? understudy(() => status.scenario), changed);
  const recorder = createRecorder(clock, { seed: seed ?? Math.floor(Math.random() * 1e6), style }, () =>
    namesAt(table),
  );
  const timeline = createTimeline();
  table.discord.onChange(({ type }) => type !== 'request' && changed());
  const stage = await openStage(scenario, {
    table,
    recorder,
    clock,
    model: hand.model,
    logger: { info: () => {}, warn, error: warn },
    hear(event: ChatEvent, chat: Chat): void {
      const move = recorder.hear(event);
      track(status, event);
      timeline.hear(event, move);
      if (event.type === 'idle' && move?.kind === 'undo') timeline.rewind(chat).then(changed, () => {});
      changed();
    },
  });

  async function reload(): Promise<void> {
    try {
      const saved = await source.load();
      await stage.restage(saved);
      status.awaited.clear();
      Object.assign(status, { scenario: saved, loadError: undefined, speaking: undefined });
      status.reloads++;
      report(`Reloaded ${source.path}.`);
    } catch (error) {
      status.loadError = messageOf(error);
      report(`${status.loadError}\nThe last version that loaded is still in play.`);
    }
    changed();
  }

  source.onSave(() => {
    reloading = reloading.then(reload);
  });

  function unlessHeld<Result>(work: Promise<Result>): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      const check = (): unknown => (status.awaited.size > 0 || hand.question()) && resolve(undefined);
      news.on('change', check);
      work.then(resolve, reject).finally(() => news.off('change', check));
      check();
    });
  }

  /** Until the bot has heard of a deed, nothing else shows that it is under way. */
  function send<Result>(deed: () => Promise<Result>): Promise<Result> {
    const sent = reloading.then(deed);
    sending = Promise.allSettled([sending, sent]).then(() => {});
    return sent;
  }

  function interact(start: () => Interaction): Promise<Form | undefined> {
    return send(async () => {
      const interaction = start();
      await interaction.acknowledged();
      return formOf(interaction, table);
    });
  }

  function say(text: string, replyTo?: string): Promise<undefined> {
    return send(async () => {
      const { id } = table.me().person.say(table.channel, text, { replyTo });
      for await (const [heard] of on(table.client, Events.MessageCreate)) if (heard.id === id) break;
      return undefined;
    });
  }

  function command(line: string): Interaction {
    const { name, options } = readCommand(line, table);
    return table.me().person.command(table.channel, name, options);
  }

  return {
    path: source.path,
    table,
    hand,
    timeline,
    news,
    status,
    chat: stage.chat,
    recording: recorder.recording,
    become(name: string): void {
      table.become(name);
      changed();
    },
    type: (line, replyTo) => (/^\/[^/\s]/.test(line) ? interact(() => command(line)) : say(line, replyTo)),
    press: (message, button) => interact(() => table.me().person.press(message, button)),
    submit: (form, values) => interact(() => table.me().person.submit(form, values)),
    reloaded: () => reloading,
    unlessHeld,
    async skip(seconds: number): Promise<void> {
      if (!(seconds > 0 && seconds <= LONGEST_SKIP)) {
        throw new StageflagError('bad_arguments', `Skip a number of seconds, up to ${LONGEST_SKIP} (30 days).`);
      }
      await unlessHeld(
        recorder.record({ kind: 'skip', seconds }, () => clock.skip(seconds).then(() => ({ ok: true }))),
      );
      changed();
    },
    async settle(): Promise<void> {
      for (let seen = -1; seen !== changes; ) {
        seen = changes;
        await Promise.all([reloading, sending]);
        await unlessHeld(stage.chat().settled());
        await stage.posted();
      }
    },
    async close(): Promise<void> {
      await reloading;
      news.removeAllListeners();
      await stage.close();
      await table.close();
    },
  };
}
