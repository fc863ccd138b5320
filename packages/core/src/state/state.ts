import type { Chance } from '../rules/dice.ts';
import { changeFlag, expireFlags, type Flags, flagOf, type Moment } from '../rules/flags.ts';
import { deepFreeze, type Json, own } from '../rules/json.ts';
import type { Role } from '../scenario/compile-role.ts';
import type { Owner } from '../scenario/names.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Memory } from './memory.ts';
import type { Cue, Task } from './task.ts';

/** What the chat and each player have alike. `counted` holds the start that each `after` event last fired for. */
export type Holder = { flags: Flags; variables: Record<string, unknown>; counted: Record<string, string> };

export type PlayerState = Holder & { id: string; name: string; present: boolean };

/** A part whose `contexts` are in the prompt: until another of its `layer` fires, or else until a reply has `read` it. */
export type ActivePart = { name: string; cue: Cue; arguments: Record<string, Json>; layer?: string; read?: boolean };

/** Flags and variables that replace the scenario's own first values. */
export type Opening = { flags: readonly string[]; variables: Record<string, unknown> };

/** All that undo restores. It is never changed in place, and its variables are frozen outside a firing. */
export type State = Holder & {
  now: Moment;
  players: PlayerState[];
  /** What each player starts with. */
  newcomer: Opening;
  /** The roles that a script has moved on or off stage. */
  stage: Record<string, boolean>;
  forcedSpeaker?: string;
  lastSpeaker?: string;
  activeParts: ActivePart[];
  contexts: { key: string; text: string; role?: string }[];
  actionSets: { key: string; parts: Json[] }[];
  unlocked: string[];
  chance: Chance;
  memory: Memory;
  ended: boolean;
  timersInARow: number;
  setAside: { variable: string; player?: string; value: unknown }[];
  /** What is left of the turn. If it is not empty while nothing runs, the turn was cut. */
  agenda: Task[];
  progress: { replyOwed: boolean; replies: number; triggers: number };
};

export function newHolder(scenario: Scenario, owner: Owner, opening: Opening, now: Moment): Holder {
  const { names, initialFlags } = scenario;
  const given = opening.flags.filter((change) => names.flags.get(flagOf(change))?.owner === owner);
  const variables = [...names.variables]
    .filter(([, declared]) => declared.owner === owner)
    .map(([name, { initial }]) => [name, Object.hasOwn(opening.variables, name) ? opening.variables[name] : initial]);
  return {
    flags: [...initialFlags[owner], ...given].reduce((flags: Flags, change) => changeFlag(flags, change, now), []),
    variables: deepFreeze(Object.fromEntries(variables)),
    counted: {},
  };
}

export function newState(scenario: Scenario, opening: Opening, chance: Chance): State {
  const now = { messages: 0, seconds: 0 };
  return {
    ...newHolder(scenario, 'chat', opening, now),
    now,
    players: [],
    newcomer: opening,
    stage: {},
    activeParts: [],
    contexts: [],
    actionSets: [],
    unlocked: [],
    chance,
    memory: { from: 0, through: 0, summaries: [] },
    ended: false,
    timersInARow: 0,
    setAside: [],
    agenda: [],
    progress: { replyOwed: false, replies: 0, triggers: 0 },
  };
}

export function playerIn(state: State, id: string | undefined): PlayerState | undefined {
  return id === undefined ? undefined : state.players.find((player) => player.id === id);
}

export function presentPlayers(state: State): PlayerState[] {
  return state.players.filter(({ present }) => present);
}

/** Changes one player's holdings, or with no `player` the chat's. */
export function withHoldings(state: State, player: string | undefined, change: Partial<PlayerState>): State {
  if (player === undefined) return { ...state, ...change };
  return { ...state, players: state.players.map((one) => (one.id === player ? { ...one, ...change } : one)) };
}

export function withProgress(state: State, change: Partial<State['progress']>): State {
  return { ...state, progress: { ...state.progress, ...change } };
}

export function rolesOnStage(scenario: Scenario, state: State): Role[] {
  return scenario.roles.filter(({ key, onStage }) => own(state.stage, key) ?? onStage);
}

/** Moves the chat on, and clears the flags that have run out. Lists in which nothing expired stay the same objects. */
export function advance(state: State, to: Partial<Moment>): State {
  const now = { messages: to.messages ?? state.now.messages, seconds: Math.max(state.now.seconds, to.seconds ?? 0) };
  const stale = state.players.some(({ flags }) => expireFlags(flags, now) !== flags);
  const players = stale ? state.players.map((one) => ({ ...one, flags: expireFlags(one.flags, now) })) : state.players;
  return { ...state, now, players, flags: expireFlags(state.flags, now) };
}

export function countMessage(state: State): State {
  return advance(state, { messages: state.now.messages + 1 });
}
