import { own } from '../rules/json.ts';
import type { Role } from '../scenario/compile-role.ts';
import type { Character, Occasion, Player } from '../scenario/script.ts';
import { chooseSpeaker } from '../state/speaker.ts';
import { type PlayerState, playerIn } from '../state/state.ts';
import { flagMethods, holderOf, variablesObject } from './holdings.ts';
import { post } from './messages.ts';
import { firingFor } from './scope.ts';
import type { Table, View } from './table.ts';

export function playerHandle(table: Table, { id, name }: PlayerState): Player {
  const tell = (kind: 'whisper' | 'notify', text: string): void => {
    const firing = firingFor(table, kind);
    if (firing)
      post(firing, { kind, text, player: id, input: firing.cue.player === id ? firing.draft.input : undefined });
  };
  let variables: Record<string, unknown> | undefined;
  return {
    id,
    name,
    get variables(): Record<string, unknown> {
      variables ??= variablesObject(table, id);
      return variables;
    },
    ...flagMethods(table, id),
    whisper: (text) => tell('whisper', text),
    notify: (text) => tell('notify', text),
  };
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
