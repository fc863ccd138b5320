import {
  compileRuntimeParts,
  consoleLogger,
  type Limits,
  messageOf,
  newState,
  type Part,
  type Scenario,
  ScenarioError,
  type Script,
  type ScriptChat,
  setTable,
  type Test,
  type Text,
} from '#core';
import { type Code, readCode } from './code.ts';
import type { Finding } from './finding.ts';

type Listening = { event: string; code: Code };

/** A scenario with all that its scripts register, and what its functions seem to do. */
export type Survey = {
  scenario: Scenario;
  limits: Limits;
  /** The declared parts, then those that a script lists at its top level. */
  parts: Part[];
  runs: Map<string, Code>;
  listeners: Listening[];
  /** All code that can change a chat: each `run`, listener and derived set. */
  writers: Code[];
  /** Conditions and texts that are functions. */
  readers: Code[];
  /** Why the scripts did not finish, if they did not. */
  failure?: Finding;
  /** Mistakes in the parts that the derived sets give as a chat opens. */
  misderived: Finding[];
};

export function testsOf({ when, button, contexts }: Part): Test[] {
  return [when, button?.enabledWhen, ...contexts.map((context) => context.when)].flatMap((test) => test ?? []);
}

function textsOf({ description, shortDescription, button, contexts, messages }: Part): (Text | undefined)[] {
  return [description, shortDescription, button?.label, ...[...contexts, ...messages].map(({ text }) => text)];
}

/** The `run` and the listeners that a firing of this part runs. */
export function codeOf({ runs, listeners }: Survey, { name }: Part): Code[] {
  const listening = listeners.filter(({ event }) => event === `action:${name}` || event === 'action:*');
  return [runs.get(name) ?? [], ...listening.map(({ code }) => code)].flat();
}

type Registered = { listeners: Listening[]; listed: Part[]; derived: Code[]; misderived: Finding[]; failure?: Finding };

/** A set may well throw before a `start` listener has set things up, so only what it gives is judged. */
function tryDerived(key: string, derive: () => unknown, scenario: Scenario): Finding[] {
  try {
    const list = derive();
    if (list instanceof Promise) list.catch(() => {});
    compileRuntimeParts(list, scenario);
    return [];
  } catch (error) {
    return (error instanceof ScenarioError ? error.problems : []).map(({ where, message }) => ({
      severity: 'warning',
      code: 'bad_derived_set',
      message: `The set "${key}" offers nothing as a chat opens. ${where}: ${message}`,
    }));
  }
}

/** Runs the scripts as the engine does when it loads a chat, and notes what they register. No listener is called. */
function runScripts(scenario: Scenario, limits: Limits): Registered {
  const found: Registered = { listeners: [], listed: [], derived: [], misderived: [] };
  const sets = new Map<string, () => unknown>();
  function recorded(script: Script, chat: ScriptChat): unknown {
    const recorder: Pick<ScriptChat, 'addEventListener' | 'setActions'> = {
      addEventListener(event, listener): void {
        chat.addEventListener(event, listener);
        found.listeners.push({ event, code: readCode(listener, script) });
      },
      setActions(key, parts): void {
        if (typeof parts !== 'function') found.listed.push(...compileRuntimeParts(parts, scenario));
        else {
          found.derived.push(readCode(`() => setActions(${parts})`));
          sets.set(key, parts);
        }
      },
    };
    return script(Object.setPrototypeOf(recorder, chat));
  }
  const state = newState(scenario, { flags: [], variables: {} }, { seed: '', draws: {}, loaded: [] });
  const scripts = scenario.scripts.map((script) => recorded.bind(undefined, script));
  const { style, host } = scenario;
  try {
    setTable({
      id: 'check',
      scenario: { ...scenario, scripts },
      style,
      origin: {},
      host,
      limits,
      logger: consoleLogger,
      stored: () => state,
    });
    found.misderived = [...sets].flatMap(([key, derive]) => tryDerived(key, derive, scenario));
  } catch (error) {
    found.failure = { severity: 'error', code: 'bad_script', message: messageOf(error) };
  }
  return found;
}

export function surveyOf(scenario: Scenario, limits: Limits): Survey {
  const { listeners, listed, derived, misderived, failure } = runScripts(scenario, limits);
  const parts = [...scenario.parts.values(), ...listed];
  const runs = new Map(parts.flatMap(({ name, run, disabled }) => (run && !disabled ? [[name, readCode(run)]] : [])));
  const readable = [
    scenario.premise,
    ...scenario.roles.flatMap((role) => [
      role.description,
      role.secret,
      role.instructions,
      role.examples,
      ...role.greetings,
    ]),
    ...parts.flatMap((part) => [...testsOf(part), ...textsOf(part)]),
  ];
  // What a failed script would have gone on to register is not known.
  const unseen = failure ? [readCode('(chat) => unseen(chat)')] : [];
  return {
    scenario,
    limits,
    parts,
    runs,
    listeners,
    writers: [...runs.values(), ...listeners.map(({ code }) => code), ...derived, ...unseen],
    readers: readable.filter((one) => typeof one === 'function').map((one) => readCode(one)),
    failure,
    misderived,
  };
}
