import { isDeepStrictEqual } from 'node:util';
import type { Json } from '../rules/json.ts';
import { compileRuntimeParts } from '../scenario/runtime-parts.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Holder, State } from '../state/state.ts';
import { reconcile } from '../state/variables.ts';
import type { Redact } from './echoes.ts';

/** The fields of entries, tasks, inputs and the state that can hold a player's words. The rest are ids and names. */
const PROSE = new Set(['text', 'prompt', 'arguments', 'variables', 'value']);
/** Another player's message is theirs to erase, and the `text` of the others names a file or a trigger. */
const VERBATIM = new Set(['player', 'message', 'sound', 'appTrigger']);

function redactAll(value: unknown, redact: Redact): unknown {
  if (typeof value === 'string') return redact(value);
  if (Array.isArray(value)) return value.map((item) => redactAll(item, redact));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, held]) => [redact(key), redactAll(held, redact)]));
}

/** A record with its prose redacted, or the same object if there was nothing to take out. */
export function redactProse<Value>(record: Value, redact: Redact): Value {
  const json = JSON.stringify(record);
  const redacted = JSON.stringify(record, function (this: { kind?: string }, key: string, value: unknown): unknown {
    const isProse = PROSE.has(key) && !(key === 'text' && VERBATIM.has(this.kind ?? ''));
    return isProse ? redactAll(value, redact) : value;
  });
  return redacted === json ? record : JSON.parse(redacted);
}

/** A value that its schema would no longer accept stays, since the rules depend on it. */
function redactVariables<Kind extends Holder>(holder: Kind, scenario: Scenario, redact: Redact): Kind {
  const variables = Object.entries(holder.variables).map(([name, value]) => {
    const redacted = redactAll(value, redact);
    const fits = scenario.names.variables.get(name)?.schema.safeParse(redacted).success ?? true;
    return [name, fits ? redacted : value];
  });
  return { ...holder, variables: Object.fromEntries(variables) };
}

/** Names stay, and so does a set that would no longer compile. */
function redactParts(parts: Json[], scenario: Scenario, redact: Redact): Json[] {
  const redacted: Json[] = JSON.parse(JSON.stringify(parts), (key, value) =>
    typeof value === 'string' && key !== 'name' ? redact(value) : value,
  );
  if (isDeepStrictEqual(redacted, parts)) return parts;
  try {
    compileRuntimeParts(redacted, scenario);
    return redacted;
  } catch {
    return parts;
  }
}

/** `inProse` redacts what a model or a player will read, and `inRules` the values that the scenario's code reads. */
export function redactState(state: State, scenario: Scenario, inProse: Redact, inRules: Redact): State {
  const { contexts, activeParts, memory, setAside, agenda } = state;
  const redacted = {
    ...redactVariables(state, scenario, inRules),
    ...redactProse({ contexts, activeParts, memory, setAside, agenda }, inProse),
    players: state.players.map((player) => redactVariables(player, scenario, inRules)),
    actionSets: state.actionSets.map(({ key, parts }) => ({ key, parts: redactParts(parts, scenario, inRules) })),
  };
  return reconcile(redacted, scenario);
}
