import { StageflagError } from '../errors.ts';
import { type Chance, draw, rollDice } from '../rules/dice.ts';
import type { ScriptChat } from '../scenario/script.ts';
import { presentPlayers } from '../state/state.ts';
import { characterOf, findPlayerHandle, playerHandle } from './cast.ts';
import { flagMethods } from './flag-methods.ts';
import { messageMethods } from './message-methods.ts';
import { checkText, roleOf } from './messages.ts';
import { addListener, setActions } from './register.ts';
import { currentScope, type Firing, writer } from './scope.ts';
import type { Table } from './table.ts';
import { trigger } from './trigger.ts';
import { variablesObject } from './variables.ts';

/** Outside a firing the scope is thrown away, so reading the dice does not use them up. */
function byChance<Result>(table: Table, use: (chance: Chance, stream: string) => [Result, Chance]): Result {
  const scope = currentScope(table);
  const { state, name, draft } = scope;
  const [result, chance] = use(state.chance, draft ? name : `${name}@${state.now.messages}`);
  scope.state = { ...state, chance };
  return result;
}

function setRoleEnabled(firing: Firing, role: string, enabled: boolean): void {
  const { table, state } = firing;
  firing.state = { ...state, stage: { ...state.stage, [roleOf(table, role).key]: Boolean(enabled) } };
}

function nextSpeaker(firing: Firing, role: string): void {
  firing.state = { ...firing.state, forcedSpeaker: roleOf(firing.table, role).key };
}

function setContext(firing: Firing, key: string, text?: string, { role }: { role?: string } = {}): void {
  const { table, state } = firing;
  const added = text ? [{ key, text: checkText(table, text), role: role && roleOf(table, role).key }] : [];
  firing.state = { ...state, contexts: [...state.contexts.filter((context) => context.key !== key), ...added] };
}

function end(firing: Firing): void {
  firing.state = { ...firing.state, ended: true };
}

/** The refusal is noted first, so that it holds even if the code catches the error. */
function refuse({ table, draft }: Firing, reason: string): never {
  draft.refusal = checkText(table, reason);
  throw new StageflagError('refused', reason);
}

/** The one `chat` of a table. Each use of it finds the firing that is running. */
export function scriptChat(table: Table): ScriptChat {
  return {
    ...flagMethods(table),
    ...messageMethods(table),
    variables: variablesObject(table),
    origin: Object.freeze({ ...table.origin }),
    host: table.host,
    get players() {
      return presentPlayers(currentScope(table).state).map((player) => playerHandle(table, player));
    },
    get roles() {
      return Object.fromEntries(table.scenario.roles.map((role) => [role.key, characterOf(currentScope(table), role)]));
    },
    get time() {
      return { ...currentScope(table).state.now };
    },
    player: (id) => findPlayerHandle(currentScope(table), id),
    roll: (notation) => byChance(table, (chance, stream) => rollDice(notation, chance, stream)),
    random: () => byChance(table, draw),

    setRoleEnabled: writer(table, 'chat.setRoleEnabled', setRoleEnabled),
    nextSpeaker: writer(table, 'chat.nextSpeaker', nextSpeaker),
    setContext: writer(table, 'chat.setContext', setContext),
    end: writer(table, 'chat.end', end),
    trigger: (name, args) => writer(table, 'chat.trigger', trigger)(name, args) ?? { offered: false, reason: 'ended' },
    // It returns only when it comes late, as late calls never throw.
    refuse: writer(table, 'chat.refuse', refuse) as ScriptChat['refuse'],
    setActions: (key, list) => setActions(table, key, list),
    addEventListener: (event, listener) => addListener(table, event, listener),
  };
}
