import type { Part } from '../scenario/part.ts';
import type { LifeEvent } from '../scenario/script.ts';
import { newId } from '../state/entry.ts';
import type { Input, Member } from '../state/input.ts';
import { type Cue, type Point, type Task, withoutReply } from '../state/task.ts';

// The order of a turn. Each function lists the tasks that follow from one step.

function react(point: Point, cue: Cue): Task[] {
  return [
    { do: 'events', point, cue },
    { do: 'actions', point, cue, decided: [], answers: [] },
  ];
}

export function announce(event: LifeEvent, cue: Cue): Task {
  return { do: 'listen', event, cue, index: 0 };
}

export function afterMessage(cue: Cue): Task[] {
  return [announce('userMessageReceived', cue), ...react('afterUser', cue)];
}

export function beforeReply(cue: Cue): Task[] {
  return [...react('beforeCharacter', cue), { do: 'reply', cue }];
}

export function afterReply(cue: Cue): Task[] {
  return [announce('generatingComplete', cue), ...react('afterCharacter', cue)];
}

export function isTimedFor({ timing }: Part, point: Point): boolean {
  return timing === point || (timing === 'afterAny' && point !== 'beforeCharacter');
}

/** Every turn ends with the chance of a reply, which is taken if anything has asked for one. */
function thenAnswer(tasks: Task[], cue: Cue = {}): Task[] {
  return [...tasks, { do: 'answer', cue }];
}

export function planOpening(player: Member | undefined): Task[] {
  return thenAnswer([announce('start', {}), { do: 'greet', player }]);
}

export function fireOnSchedule(name: string, source: 'trigger' | 'timer', cue: Cue, turn: number): Task {
  return { do: 'fire', id: newId(turn), name, arguments: {}, source, cue, depth: 0, scheduled: true };
}

export function planTimer(name: string, turn: number): Task[] {
  return thenAnswer([fireOnSchedule(name, 'timer', {}, turn)]);
}

/** What an input does once its player is seated. */
function tasksOf(input: Input, cue: Cue, id: string): Task[] {
  switch (input.kind) {
    case 'message':
      return [{ do: 'hear', input: input.id, cue: { ...cue, message: id } }];
    case 'fire': {
      const { name, source, arguments: args } = input;
      return [{ do: 'fire', id, name, arguments: args, source, cue, depth: 0, request: input }];
    }
    case 'app':
      return [{ do: 'listen', event: `app:${input.name}`, cue, index: 0, arguments: input.arguments }];
    default:
      return [];
  }
}

function planInput(input: Input, turn: number): { tasks: Task[]; cue: Cue } {
  const id = newId(turn);
  const isMessage = input.kind === 'message';
  const cue = { player: input.player?.id, ...(isMessage && { message: id }) };
  if (input.kind === 'leave') return { tasks: [{ do: 'unseat', player: input.player.id }], cue };
  const alias = isMessage ? input.alias : undefined;
  const seat: Task[] = input.player ? [{ do: 'seat', player: input.player, alias }] : [];
  return { tasks: [...seat, ...tasksOf(input, cue, id)], cue };
}

/** Messages that share a turn each get their own step, and the reply answers the last one that asked for it. */
export function planInputs(inputs: Input[], turn: number): Task[] {
  const plans = inputs.map((input) => planInput(input, turn));
  const answered = inputs.findLastIndex((input) => input.kind === 'message' && input.reply);
  return thenAnswer(
    plans.flatMap(({ tasks }) => tasks),
    plans.at(answered)?.cue,
  );
}

/**
 * What a new turn still owes a cut one: its rules, but not its reply, nor a story that may be what cut it.
 * Messages that were not yet heard are still in the inbox.
 */
export function leftOver(agenda: readonly Task[]): Task[] {
  const rest = agenda[0]?.do === 'story' ? agenda.slice(1) : agenda;
  return withoutReply(rest).filter((task) => task.do !== 'answer' && task.do !== 'hear');
}
