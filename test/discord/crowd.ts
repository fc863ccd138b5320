import fc from 'fast-check';
import type { Channel, Message, Person } from '#playground';
import type { Answer, Received } from '../support/messages/server.ts';
import { buttonsOf } from './audit.ts';

export type Dice = { below(limit: number): number; pick<Item>(items: readonly Item[]): Item };

export function seededDice(seed: number): Dice {
  const rolls = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
  let next = 0;
  const below = (limit: number) => (rolls[next++ % rolls.length] ?? 0) % limit;
  return { below, pick: <Item>(items: readonly Item[]) => items[below(items.length)] as Item };
}

const ROOMS = ['study', 'library', 'conservatory', 'pantry'];
const INPUTS: Record<string, object> = { accuse: { suspect: 'Crane', means: 'port' }, heal: { target: 'Ana' } };
const FAULTS: Answer[] = [
  { fault: 'overloaded' },
  { fault: 'rate_limit' },
  { text: 'Half a thought that breaks', fault: 'error_event', after: 3 },
  { text: 'Half a thought that drops', fault: 'drop', after: 3 },
  { text: 'A thought that is refused', stop: 'refusal' },
  { text: '' },
];

/** A model that talks at any length, tries to ping, calls tools, and one time in `failsEvery` fails. */
export function fickleModel({ below, pick }: Dice, failsEvery = Infinity) {
  let count = 0;
  return ({ kind, tools, results }: Received): Answer | undefined => {
    if (++count % failsEvery === 0) return pick(FAULTS);
    if (kind === 'inference') return undefined;
    const text = `Line ${count}, @everyone. ${'And so on. '.repeat(pick([0, 1, 5, 200]))}`;
    const name = results.length === 0 && tools.length > 0 && below(3) === 0 && pick(tools);
    return { text, deltas: 4, latency: { perDelta: below(15) }, calls: name ? [{ name, input: INPUTS[name] }] : [] };
  };
}

/** Things that people do at a table. None waits for the bot, and each does nothing if there is nothing to do it to. */
export function crowdAt(channel: Channel, gm: Person, players: Person[], { below, pick }: Dice) {
  let count = 0;
  const pressable = (isWanted: (id: string) => boolean) =>
    channel
      .messages()
      .flatMap((message) => buttonsOf(message).map((button) => ({ ...button, message })))
      .filter(({ custom_id, disabled }) => !disabled && isWanted(custom_id));
  const ownMessage = (act: (player: Person, message: Message) => unknown) => () => {
    const player = pick(players);
    const message = channel.messages().findLast(({ author }) => author.id === player.id);
    if (message) act(player, message);
  };
  const command = (name: string) => () => void gm.command(channel, `scene ${name}`);
  return {
    say: () => void pick(players).say(channel, `Remark ${++count}`),
    edit: ownMessage((player, message) => player.edit(message, `Correction ${++count}`)),
    delete: ownMessage((player, message) => player.delete(message)),
    press() {
      const button = pick(pressable((id) => /:(?:press|retry|whisper):/.test(id)));
      if (button) pick(players).press(button.message, button.custom_id);
    },
    trigger() {
      const given = pick([
        { name: 'change_room', arguments: pick(ROOMS) },
        { name: 'accuse', arguments: 'suspect=Quill; means=pills' },
        { name: 'heal', arguments: pick(players).name },
      ]);
      pick(players).command(channel, 'trigger', given);
    },
    /** A player and the game master both answer. Most often it is a no, since an accusation ends the manor. */
    approve() {
      for (const { message } of pressable((id) => id.includes(':allow:'))) {
        for (const who of [pick(players), gm]) who.press(message, below(4) ? 'Deny' : 'Allow');
      }
    },
    deny() {
      for (const { message } of pressable((id) => id.includes(':allow:'))) gm.press(message, 'Deny');
    },
    forget: () => void pick(players).command(channel, 'scene forget-me'),
    undo: command('undo'),
    retry: command('retry'),
    pause: command('pause'),
    resume: command('resume'),
  };
}

export type Deed = keyof ReturnType<typeof crowdAt>;

/** Ordinary play, with talk and presses the likeliest. */
export const PLAY: Deed[] = [
  'say',
  'say',
  'say',
  'say',
  'press',
  'press',
  'press',
  'trigger',
  'approve',
  'edit',
  'delete',
];

/** Discord's buckets, with windows a tenth as long. */
export const BRISK_LIMITS = {
  messages: { limit: 5, windowMs: 500 },
  webhooks: { limit: 5, windowMs: 200 },
};
