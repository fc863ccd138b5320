import { type Condition, evaluate, type Facts, namesOf, type Part, termsOf } from '#core';
import { type Finding, quoted } from './finding.ts';
import { conditionOf, flag, type Machine, machineOf, onStage, unlocked } from './machine.ts';
import type { Outline } from './outline.ts';
import { reachOf } from './reach.ts';
import type { Survey } from './survey.ts';

const UNSEEN = 'Ignore this if code that check cannot follow makes it possible.';

/** Something that an author means to be possible. `needs` is what it asks beyond the part's being offered. */
type Hope = { part: Part; code: string; says: string; needs?: Condition };

export type Offers = {
  findings: Finding[];
  /** The parts that may be offered, as far as is known. */
  live: Part[];
  /** The parts about which the search gave up. */
  unsettled: string[];
  machine: Machine;
  outline: Outline;
};

function hopesOf(part: Part): Hope[] {
  const { button, after, setFlags } = part;
  const hopes: Hope[] = [{ part, code: 'never_offered', says: 'It can never be offered' }];
  if (typeof button?.enabledWhen === 'object') {
    hopes.push({ part, code: 'never_enabled', says: 'Its button is always grey', needs: button.enabledWhen.condition });
  }
  const since = after?.sinceFlag;
  if (since !== undefined && !setFlags.some((change) => namesOf(change).includes(since))) {
    hopes.push({ part, code: 'never_due', says: `Its time never comes, counted from "${since}"`, needs: flag(since) });
  }
  return hopes;
}

function goalOf({ parts }: Machine, { part, needs }: Hope): Condition {
  const guard = parts.get(part)?.guard ?? conditionOf(undefined);
  return needs ? { type: 'all', inner: [guard, needs] } : guard;
}

/** What never changes in a condition, which is most often why it fails. */
function constantsIn(condition: Condition, facts: Facts): string[] {
  const told = termsOf(condition).flatMap((term) => {
    if (term.type === 'flag') {
      const truth = facts.flag(term.name);
      return truth === undefined ? [] : `"${term.name}" is ${truth ? 'always' : 'never'} set`;
    }
    const { name } = term.type === 'compare' ? term.left : term;
    const known = facts.variable(name);
    return known ? `$${name} is always ${JSON.stringify(known.value) ?? null}` : [];
  });
  return [...new Set(told)];
}

function diagnose({ scenario }: Survey, { part, code, says, needs }: Hope, facts: Facts): Omit<Finding, 'severity'> {
  const { name, role, when, styles } = part;
  const finding = (why: string, as = code): Omit<Finding, 'severity'> => ({
    code: as,
    part: name,
    message: `${says}: ${why}`,
  });
  const keys = scenario.locks.get(name);
  if (keys && facts.flag(unlocked(name)) === false) {
    return finding(
      `it is locked until ${quoted(keys)} fires, which never happens. Activate it from a part that can fire.`,
      'lock_never_opened',
    );
  }
  if (styles?.length === 0) return finding('its list of styles is empty. Name a style, or remove the list.');
  if (role !== undefined && facts.flag(onStage(role)) === false) {
    return finding(`"${role}" is never on stage. Call chat.setRoleEnabled('${role}', true), or start them on stage.`);
  }
  const condition = needs ?? conditionOf(when);
  const constants = evaluate(condition, facts) === false ? constantsIn(condition, facts) : [];
  if (constants.length > 0)
    return finding(`${constants.join(', and ')}. Change that from a part that can fire, or mend the condition.`);
  const written = !needs && typeof when === 'object' ? `"${when.source}"` : 'what it needs';
  const fields = [keys && 'lock', part.once && 'once', styles && 'styles', needs && when && 'when'].filter(Boolean);
  const together = fields.length > 0 ? ` together with its ${fields.join(' and ')}` : '';
  return finding(
    `${written} holds in no state that play can reach${together}. Mend the condition, or what sets its flags.`,
  );
}

/** Searches with what the code seems to do, and then asks of each failure whether any code at all could mend it. */
export function checkOffers(survey: Survey): Offers {
  const machine = machineOf(survey, 'likely');
  const goals = new Map([...machine.parts.keys()].flatMap(hopesOf).map((hope) => [hope, goalOf(machine, hope)]));
  const { never, unsettled, outline } = reachOf(machine, [...goals.values()]);
  const dead = new Set([...machine.parts].filter(([, { guard }]) => never.has(guard)).map(([part]) => part));
  const failed = [...goals].filter(([{ part, needs }, goal]) => never.has(goal) && !(needs && dead.has(part)));

  const lenient = survey.writers.length > 0 && failed.length > 0 ? machineOf(survey, 'possible') : undefined;
  const retried = new Map(failed.map(([hope, goal]) => [hope, lenient ? goalOf(lenient, hope) : goal]));
  const certain = lenient ? reachOf(lenient, [...retried.values()]).never : never;
  const findings = [...retried].map(([hope, goal]): Finding => {
    const found = diagnose(survey, hope, outline.facts);
    return certain.has(goal)
      ? { severity: 'error', ...found }
      : { severity: 'warning', ...found, message: `${found.message} ${UNSEEN}` };
  });
  return {
    findings,
    live: [...machine.parts.keys()].filter((part) => !dead.has(part)),
    unsettled: [...goals].filter(([, goal]) => unsettled.has(goal)).map(([{ part }]) => part.name),
    machine,
    outline,
  };
}
