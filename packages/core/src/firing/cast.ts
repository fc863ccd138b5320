import { own } from '../rules/json.ts';
import type { Role } from '../scenario/compile-role.ts';
import type { Character, Occasion, Player } from '../scenario/script.ts';
import { chooseSpeaker } from '../state/speaker.ts';
import { type PlayerState, playerIn } from '../state/state.ts';
import type { Cue } from '../state/task.ts';
import { flagMethods } from './flag-methods.ts';
import { holderOf } from './holder.ts';
import { post } from './messages.ts';
import { writer } from './scope.ts';
import type { Table, View } from './table.ts';
import { variablesObject } from './variables.ts';

export function playerHandle(table: Table, { id, name }: PlayerState): Player {
  const telling = (kind: 'whisper' | 'notify'): ((text: string) => void) =>
    writer(table, kind, (firing, text: string) => {
      post(firing, { kind, text, player: id, input: firing.cue.player === id ? firing.draft.input : undefined });
    });
  let variables: Record<string, unknown> | undefined;
  const player: Player = {
    id,
    name,
    get variables(): Record<string, unknown> {
      variables ??= variablesObject(table, id);
      return variables;
    },
    ...flagMethods(table, id),
    whisper: telling('whisper'),
    notify: telling('notify'),
  };
  // In a text, a player reads as their name.
  return Object.defineProperty(player, Symbol.toPrimitive, { value: (): string => name });
}

export function findPlayerHandle({ table, state }: View, id: string | undefined): Player | undefined {
  const player = playerIn(state, id);
  return player && playerHandle(table, player);
}

export function characterOf({ state }: View, { key, name, onStage }: Role): Character {
  return { role: key, name, onStage: own(state.stage, key) ?? onStage };
}

/** Who speaks, or would speak next. */
export function speakerIn({ table: { scenario }, state, cue, message }: View): Role | undefined {
  return scenario.roles.find(({ key }) => key === (cue.role ?? cue.speaker)) ?? chooseSpeaker(scenario, state, message);
}

/** The cue with no one character performing. `{{ char }}` stays who it was. */
export function openCue(cue: Cue): Cue {
  return { ...cue, role: undefined, speaker: cue.role ?? cue.speaker };
}

/** The `e` of conditions and templates, and the start of a firing's. */
export function occasionOf(view: View): Occasion & { arguments: Record<string, unknown> } {
  const { values = {}, players = [] } = view.arguments ?? {};
  const handles = players
    .filter((name) => name in values)
    .map((name) => [name, findPlayerHandle(view, String(values[name]))]);
  const speaker = speakerIn(view);
  let player: Player | undefined;
  return {
    arguments: { ...values, ...Object.fromEntries(handles) },
    character: speaker && characterOf(view, speaker),
    message: view.message && { speaker: view.message.speaker, text: view.message.text },
    get player(): Player | undefined {
      player ??= holderOf(view, 'player') && findPlayerHandle(view, view.cue.player);
      return player;
    },
  };
}
