import { type Chat, type ChatEvent, createEngine, type EngineOptions, openStore, type Scenario } from '#core';
import { attach } from '#discord-adapter';
import type { Recorder } from './recording.ts';
import { memberOf, type Table } from './table.ts';

/** The engine and the adapter, as a bot would run them, on a store that lasts only as long as this process. */
type Stage = {
  chat(): Chat;
  /** Restarts the bot with another version of the scenario. The chat and the channel stay. If that fails, the old one runs on. */
  restage(scenario: Scenario): Promise<void>;
  /** The adapter has nothing left to hand over or to post. */
  posted(): Promise<void>;
  close(): Promise<void>;
};

type Setup = Pick<EngineOptions, 'model' | 'clock' | 'logger'> & {
  table: Table;
  recorder: Recorder;
  hear(event: ChatEvent, chat: Chat): void;
};

export async function openStage(first: Scenario, { table, recorder, hear, ...options }: Setup): Promise<Stage> {
  const store = openStore('memory:');
  const { id, guildId } = table.channel;
  let chat: Chat;

  async function raise(scenario: Scenario): Promise<Pick<Stage, 'posted' | 'close'> & { scenario: Scenario }> {
    const unwatched = await createEngine({
      ...options,
      // A chat finds its scenario by name, and must survive a save that changes it.
      scenarios: [{ ...scenario, name: first.name }],
      store,
      budget: { inputsPerMinute: Number.POSITIVE_INFINITY },
      // A guessed request would be put to an author who plays by hand, and would muddle the timeline.
      earlyReply: false,
    });
    const engine = recorder.watch(unwatched);
    engine.subscribe((event, source) => {
      chat = source;
      hear(event, source);
    });
    const plugin = attach(table.client, engine);
    const close = async (): Promise<void> => {
      await engine.stop({ graceSeconds: 0 });
      await plugin.close();
      await engine.close();
    };
    try {
      await plugin.ready;
      const origin = { serverId: guildId, channelId: id };
      chat = (await engine.open(id)) ?? (await engine.start(id, first.name, { origin, player: memberOf(table.me()) }));
      // The adapter redraws buttons only when a chat stirs, and resuming one that plays changes nothing else.
      if ((await chat.snapshot()).status === 'playing') await (await unwatched.open(id))?.resume();
    } catch (error) {
      await close();
      throw error;
    }
    return { scenario, posted: () => plugin.settled(), close };
  }

  let bot = await raise(first);
  return {
    chat: () => chat,
    async restage(scenario: Scenario): Promise<void> {
      await bot.close();
      try {
        bot = await raise(scenario);
      } catch (error) {
        bot = await raise(bot.scenario);
        throw error;
      }
    },
    posted: () => bot.posted(),
    close: () => bot.close(),
  };
}
