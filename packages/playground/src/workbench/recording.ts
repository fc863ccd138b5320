import type { Chat, ChatEvent, Clock, Engine, Member, Outcome, StartOptions } from '#core';

export type Called = { name: string; arguments: Record<string, unknown> };

/** Something that the author did. Players are given by name. */
export type Deed =
  | { kind: 'say'; player: string; text: string }
  | ({ kind: 'press' | 'use' | 'trigger'; player: string } & Called)
  | { kind: 'allow' | 'deny' | 'join' | 'leave'; player: string }
  | ({ kind: 'adjust' } & Parameters<Chat['adjust']>[0])
  | { kind: 'undo' | 'retry' | 'pause' | 'resume' | 'end' }
  /** A `skip` was asked for. A `wait` is the real time that passed. */
  | { kind: 'skip' | 'wait'; seconds: number };

/** A deed, with what the model made of it. */
export type Move = Deed & { picks: Called[]; reply: (string | Called)[]; story?: string };

/** The current chat from its start: enough to play it again. */
export type Recording = { start: StartOptions; moves: Move[]; gameMasters: string[] };

export type Recorder = {
  recording(): Recording;
  /** The same engine, with all that its chats are asked to do written down. `defaults` apply to each start. */
  watch(engine: Engine): Engine;
  record(deed: Deed, doing: () => Promise<Outcome>): Promise<Outcome>;
  /** Notes the model's side of an event, and gives the move that it belongs to. The opening has none. */
  hear(event: ChatEvent): Move | undefined;
};

function override<Target extends object>(target: Target, overrides: Partial<Target>): Target {
  return new Proxy(target, {
    get(_, key: string | symbol): unknown {
      const value = Reflect.get(key in overrides ? overrides : target, key);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

function note(move: Move, event: ChatEvent): void {
  if (event.type === 'trace' && event.step.type === 'pick' && event.step.action && !event.step.rejected) {
    move.picks.push({ name: event.step.action, arguments: event.step.arguments ?? {} });
  }
  if (event.type !== 'entry') return;
  const { entry } = event;
  if (entry.kind === 'character' && entry.reply) move.reply.push(entry.text);
  if (entry.kind === 'call' && entry.role) move.reply.push({ name: entry.name, arguments: entry.arguments });
  if (entry.kind === 'story') move.story ??= entry.text;
}

export function createRecorder(clock: Clock, defaults: StartOptions, names: () => Record<string, string>): Recorder {
  let recording: Recording = { start: defaults, moves: [], gameMasters: [] };
  let since = clock.now();
  /** Turns run in the order asked, so what happens belongs to the oldest of these. */
  const unfinished = new Set<Move>();

  function add(deed: Deed): Move {
    const move = { ...deed, picks: [], reply: [] };
    recording.moves.push(move);
    return move;
  }

  function addWait(): void {
    const seconds = Math.max(0, Math.ceil((clock.now() - since) / 100) / 10);
    add({ kind: 'wait', seconds });
    since += seconds * 1000;
  }

  async function record(deed: Deed, doing: () => Promise<Outcome>): Promise<Outcome> {
    addWait();
    if (deed.kind === 'skip') since += deed.seconds * 1000;
    const move = add(deed);
    unfinished.add(move);
    const outcome = await doing().finally(() => unfinished.delete(move));
    if (!outcome.ok) recording.moves = recording.moves.filter((other) => other !== move);
    return outcome;
  }

  function who({ name, gameMaster }: Member): string {
    if (gameMaster && !recording.gameMasters.includes(name)) recording.gameMasters.push(name);
    return name;
  }

  function nameOf<Value>(id: Value): Value | string {
    return new Map(Object.entries(names())).get(String(id)) ?? id;
  }

  function called({
    name,
    arguments: given = {},
    player,
  }: Partial<Called> & { name: string; player?: Member }): Called & { player: string } {
    const named = Object.entries(given).map(([key, value]) => [key, nameOf(value)]);
    return { name, arguments: Object.fromEntries(named), player: player ? who(player) : '' };
  }

  function watchChat(chat: Chat): Chat {
    return override(chat, {
      send: (sent) => record({ kind: 'say', player: who(sent.player), text: sent.text }, () => chat.send(sent)),
      press: (press) => record({ kind: 'press', ...called(press) }, () => chat.press(press)),
      use: (command) => record({ kind: 'use', ...called(command) }, () => chat.use(command)),
      trigger: (trigger) => record({ kind: 'trigger', ...called(trigger) }, () => chat.trigger(trigger)),
      answer: (answer) =>
        record({ kind: answer.allow ? 'allow' : 'deny', player: who(answer.player) }, () => chat.answer(answer)),
      join: (player) => record({ kind: 'join', player: who(player) }, () => chat.join(player)),
      leave: (player) => record({ kind: 'leave', player: who(player) }, () => chat.leave(player)),
      adjust: (change) =>
        record({ kind: 'adjust', ...change, player: nameOf(change.player) }, () => chat.adjust(change)),
      undo: () => record({ kind: 'undo' }, () => chat.undo()),
      retry: (options) => record({ kind: 'retry' }, () => chat.retry(options)),
      pause: () => record({ kind: 'pause' }, () => chat.pause()),
      resume: () => record({ kind: 'resume' }, () => chat.resume()),
      end: () => record({ kind: 'end' }, () => chat.end()),
    });
  }

  return {
    recording: () => recording,
    record,
    watch: (engine) =>
      override(engine, {
        async start(id: string, scenario: string, options?: StartOptions): Promise<Chat> {
          const start = { ...defaults, ...options, style: options?.style ?? defaults.style };
          const status = (await engine.glance(id))?.status ?? 'ended';
          if (status === 'ended') {
            recording = { start, moves: [], gameMasters: [] };
            since = clock.now();
          }
          return watchChat(await engine.start(id, scenario, start));
        },
        open: (id) => engine.open(id).then((chat) => chat && watchChat(chat)),
        subscribe: (listener) => engine.subscribe((event, chat) => listener(event, watchChat(chat))),
      }),
    hear(event: ChatEvent): Move | undefined {
      const timer = event.type === 'trace' && event.step.type === 'firing' && event.step.source === 'timer';
      if (timer && unfinished.size === 0) addWait();
      const move = [...unfinished][0] ?? recording.moves.at(-1);
      if (move) note(move, event);
      return move;
    },
  };
}
