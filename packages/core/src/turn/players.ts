import { witnessesIn } from '../firing/messages.ts';
import { fold } from '../rules/words.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Member } from '../state/input.ts';
import { countMessage, newHolder, playerIn, type State, withHoldings, withProgress } from '../state/state.ts';
import type { Task, TaskOf } from '../state/task.ts';
import { afterMessage, announce } from './plan.ts';
import { addEntry, type Turn } from './turn.ts';

const NAME_LENGTH = 80;

export function tidyName(name: string): string {
  return (
    name
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .slice(0, NAME_LENGTH)
      .toWellFormed() || 'Player'
  );
}

/** No two players share a name, so that no model can mix them up. */
function freeName(state: State, id: string, wanted: string): string {
  const taken = new Set(state.players.filter((player) => player.id !== id).map(({ name }) => fold(name)));
  let name = wanted;
  for (let number = 2; taken.has(fold(name)); number++) name = `${wanted} (${number})`;
  return name;
}

/** The state with a player who holds what each starts with. One who is known already is left as they are. */
export function withNewcomer(scenario: Scenario, state: State, { id, name }: Member): State {
  if (playerIn(state, id)) return state;
  const holder = newHolder(scenario, 'player', state.newcomer, state.now);
  return { ...state, players: [...state.players, { ...holder, id, name, present: true }] };
}

/** Brings a player into the scene, or brings their name up to date. */
export function seat(turn: Turn, { player: { id, name: ownName }, alias }: TaskOf<'seat'>): Task[] {
  const { state, table, host } = turn;
  const known = playerIn(state, id);
  const name = freeName(state, id, tidyName(alias ?? host.persona(id)?.name ?? ownName));
  if (known?.present && known.name === name) return [];
  turn.state = known
    ? withHoldings(state, id, { name, present: true })
    : withNewcomer(table.scenario, state, { id, name });
  if (known?.present) return [];
  turn.unsaved = true;
  return [announce('playerJoined', { player: id })];
}

export function unseat(turn: Turn, { player }: TaskOf<'unseat'>): Task[] {
  if (!playerIn(turn.state, player)?.present) return [];
  turn.state = withHoldings(turn.state, player, { present: false });
  turn.unsaved = true;
  return [announce('playerLeft', { player })];
}

/** Moves a player's message from the inbox into the transcript. Flags that it outlasts clear before anything reacts. */
export function hear(turn: Turn, { input, cue }: TaskOf<'hear'>): Task[] {
  const message = turn.host.take(input);
  if (message?.kind !== 'message') return [];
  const { player, text, replyTo, messageId } = message;
  const speaker = playerIn(turn.state, player.id)?.name ?? tidyName(player.name);
  addEntry(
    turn,
    { kind: 'player', speaker, player: player.id, text, replyTo, messageId, witnesses: witnessesIn(turn) },
    cue.message,
  );
  turn.state = countMessage(message.reply ? withProgress(turn.state, { replyOwed: true }) : turn.state);
  return afterMessage(cue);
}
