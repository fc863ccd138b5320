import { StageflagError } from '../errors.ts';
import { type Chance, draw, rollDice } from '../rules/dice.ts';
import { copyAsJson, type Json } from '../rules/json.ts';
import { noSuch } from '../scenario/names.ts';
import { explain, type Offer } from '../scenario/offer.ts';
import type { MessageKind } from '../scenario/part.ts';
import { readArguments } from '../scenario/read-arguments.ts';
import { storableParts } from '../scenario/runtime-parts.ts';
import { LIFE_EVENTS, type Listener, type ScriptChat, type SecretOptions } from '../scenario/script.ts';
import { newId } from '../state/entry.ts';
import { countMessage, presentPlayers, type State, withProgress } from '../state/state.ts';
import { characterOf, findPlayerHandle, playerHandle } from './cast.ts';
import { flagMethods, variablesObject } from './holdings.ts';
import { checkText, post, roleOf } from './messages.ts';
import { offer, unknownPart } from './offer.ts';
import { findPart } from './parts.ts';
import { currentScope, type Firing, firingFor } from './scope.ts';
import type { Table } from './table.ts';

function inject(firing: Firing, kind: Exclude<MessageKind, 'story'>, text: string, options: SecretOptions = {}): void {
  const to = kind === 'secret' && options.to !== undefined ? roleOf(firing.table, options.to).key : undefined;
  post(firing, { kind, text, to, narrate: options.narrate ?? kind === 'event' });
}

function oweReply(firing: Firing): void {
  firing.state = withProgress(firing.state, { replyOwed: true });
}

/** Queues a trigger. It is checked again when its turn comes. */
export function queueTrigger({ draft, cue }: Firing, name: string, args: unknown = {}): void {
  // The speaker does not limit a trigger: its part's role only has to be on stage.
  const open = { ...cue, role: undefined, speaker: cue.role ?? cue.speaker };
  draft.triggers.push({
    do: 'fire',
    id: newId(draft.turn),
    name,
    arguments: args,
    source: 'trigger',
    cue: open,
    depth: draft.depth + 1,
  });
}

function trigger(firing: Firing, name: string, args: unknown): Offer {
  const part = findPart(firing, name);
  if (!part || part.kind === 'context')
    throw new StageflagError('unknown_part', `Cannot trigger "${name}". ${explain(unknownPart(firing, name))}`);
  const read = readArguments(part.arguments, args, presentPlayers(firing.state));
  if (typeof read === 'string') throw new StageflagError('bad_arguments', `Cannot trigger "${name}". ${read}`);
  const verdict = offer({ ...firing, cue: { ...firing.cue, role: undefined } }, part);
  if (verdict.offered) queueTrigger(firing, name, read.given);
  return verdict;
}

function storeActions(firing: Firing, key: string, list: unknown): Partial<State> {
  const { table, state } = firing;
  if (typeof list === 'function') {
    throw new StageflagError(
      'bad_script',
      "A derived set is registered at the script's top level, not in a firing. Pass a list here.",
    );
  }
  const parts = storableParts(list as object[], table.scenario);
  const others = state.actionSets.filter((set) => set.key !== key);
  return { actionSets: parts.length > 0 || table.derivedSets.has(key) ? [...others, { key, parts }] : others };
}

function listen(table: Table, event: string, listener: Listener): void {
  if (!table.loading)
    throw new StageflagError(
      'bad_script',
      "Add listeners at the script's top level. One added later would not survive a restart.",
    );
  if (!/^(action|app):./.test(event) && !LIFE_EVENTS.some((known) => known === event)) {
    throw new StageflagError(
      'unknown_event',
      `There is ${noSuch('event', event, [...LIFE_EVENTS, `action:${event}`])}`,
    );
  }
  if (typeof listener !== 'function')
    throw new StageflagError('bad_script', `The listener for "${event}" is not a function.`);
  table.listeners.push({ event, listener });
}

/** The one `chat` of a table. Each use of it finds the firing that is running. */
export function scriptChat(table: Table): ScriptChat {
  const act = (what: string, change: (firing: Firing) => void): void => {
    const firing = firingFor(table, `chat.${what}`);
    if (firing) change(firing);
  };
  const update = (what: string, change: (state: State, firing: Firing) => Partial<State>): void =>
    act(what, (firing) => {
      firing.state = { ...firing.state, ...change(firing.state, firing) };
    });
  // Outside a firing the scope is thrown away, so reading the dice does not use them up.
  const byChance = <Result>(use: (chance: Chance, stream: string) => [Result, Chance]): Result => {
    const scope = currentScope(table);
    const [result, chance] = use(
      scope.state.chance,
      scope.draft ? scope.name : `${scope.name}@${scope.state.now.messages}`,
    );
    scope.state = { ...scope.state, chance };
    return result;
  };

  return {
    ...flagMethods(table),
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
    roll: (notation) => byChance((chance, stream) => rollDice(String(notation), chance, stream)),
    random: () => byChance(draw),

    setRoleEnabled: (role, enabled) =>
      update('setRoleEnabled', ({ stage }) => ({ stage: { ...stage, [roleOf(table, role).key]: Boolean(enabled) } })),
    nextSpeaker: (role) => update('nextSpeaker', () => ({ forcedSpeaker: roleOf(table, role).key })),
    end: () => update('end', () => ({ ended: true })),
    setContext: (key, text, { role } = {}) =>
      update('setContext', ({ contexts }) => {
        const others = contexts.filter((context) => context.key !== key);
        return {
          contexts: text
            ? [...others, { key, text: checkText(table, text), role: role && roleOf(table, role).key }]
            : others,
        };
      }),
    setActions(key, parts): void {
      if (!table.loading) update('setActions', (_, firing) => storeActions(firing, key, parts));
      else table.derivedSets.set(key, typeof parts === 'function' ? parts : () => parts);
    },

    note: (text, options) => act('note', (firing) => inject(firing, 'note', text, options)),
    instructions: (text, options) => act('instructions', (firing) => inject(firing, 'instructions', text, options)),
    secret: (text, options) => act('secret', (firing) => inject(firing, 'secret', text, options)),
    event: (text, options) =>
      act('event', (firing) => {
        inject(firing, 'event', text, options);
        if (text.trim()) oweReply(firing);
      }),
    story: (prompt, { narrate, maxTokens, maxSentences } = {}) =>
      act('story', (firing) => {
        if (!checkText(table, prompt).trim()) return;
        firing.draft.telling.push({ do: 'story', prompt, cue: firing.cue, narrate, maxTokens, maxSentences });
        oweReply(firing);
      }),
    roleMessage: (role, text) =>
      update('roleMessage', (state, firing) => {
        const { key, name } = roleOf(table, role);
        post(firing, { kind: 'character', role: key, speaker: name, text });
        return text.trim() ? { ...countMessage(state), lastSpeaker: key } : {};
      }),
    appTrigger: (name, ...args) =>
      act('appTrigger', (firing) => {
        const { immediate } = firing.draft;
        post(firing, {
          kind: 'appTrigger',
          text: name,
          arguments: copyAsJson<Json[]>(args, 'An app trigger'),
          immediate,
        });
      }),
    sound: (source, { method } = {}) =>
      act('sound', (firing) =>
        post(firing, { kind: 'sound', text: String(source), immediate: firing.draft.immediate && method !== 'insert' }),
      ),

    trigger(name, args): Offer {
      const firing = firingFor(table, 'chat.trigger');
      return firing ? trigger(firing, name, args) : { offered: false, reason: 'ended' };
    },
    refuse(reason): never {
      act('refuse', ({ draft }) => {
        draft.refusal = checkText(table, reason);
        throw new StageflagError('refused', reason);
      });
      // Only a late call gets here, and those never throw.
      return undefined as never;
    },
    addEventListener: (event, listener) => listen(table, event, listener),
  };
}
