import { evaluate, type Flags, type Part } from '#core';
import { type Finding, quoted } from './finding.ts';
import { apply } from './machine.ts';
import type { Offers } from './offers.ts';
import { keyOf } from './outline.ts';
import { type Effort, factsIn, groupsIn, type Slice, statesOf, within } from './states.ts';
import { codeOf, type Survey } from './survey.ts';

const EFFORT = 400_000;

/** The sets of parts in which each one's triggers lead to all the others, and back. */
function ringsOf(parts: Part[]): Part[][] {
  const byName = new Map(parts.map((part) => [part.name, part]));
  const targets = (part: Part): Part[] => part.trigger.flatMap((name) => byName.get(name) ?? []);
  const reached = new Map(parts.map((part) => [part, new Set(targets(part))]));
  for (const found of reached.values()) for (const part of found) for (const next of targets(part)) found.add(next);
  const leads = (from: Part, to: Part): boolean => reached.get(from)?.has(to) ?? false;
  const ringed = new Set(parts.filter((part) => leads(part, part)));
  const rings: Part[][] = [];
  for (const first of ringed) {
    const ring = [...ringed].filter((other) => leads(first, other) && leads(other, first));
    for (const part of ring) ringed.delete(part);
    rings.push(ring);
  }
  return rings;
}

/** Whether the ring, begun in this state, is still going at the engine's limit. What is not known ends it. */
function outlasts(ring: Part[], slice: Slice, start: Flags, depth: number, effort: Effort): boolean {
  let wave = ring.map((part) => ({ part, flags: start }));
  for (let level = 0; level <= depth + 1 && effort.left > 0; level++) {
    const next = new Map<string, (typeof wave)[number]>();
    for (const { part, flags } of wave) {
      const move = slice.machine.parts.get(part);
      effort.left -= 4 + flags.length + ring.length / 8;
      if (!move || evaluate(move.guard, factsIn(slice, flags)) !== true) continue;
      if (level > depth) return true;
      const after = apply(flags, within(slice, move).changes);
      const key = keyOf(after);
      for (const target of ring.filter(({ name }) => part.trigger.includes(name))) {
        next.set(`${target.name} ${key}`, { part: target, flags: after });
      }
    }
    // A few ways through are enough to find one that goes on.
    wave = [...next.values()].slice(0, Math.max(64, ring.length));
  }
  return false;
}

/** A loop that a condition ends, such as a counter's, is no mistake. */
export function checkLoops(
  survey: Survey,
  { live, machine, outline }: Offers,
): { findings: Finding[]; unsettled: string[] } {
  const { triggerDepth } = survey.limits;
  const report = (severity: Finding['severity'], ring: Part[], how: string): Finding => ({
    severity,
    code: 'trigger_loop',
    part: ring[0]?.name,
    message: `The triggers of ${quoted(ring.map(({ name }) => name))} ${how} until the engine cuts them off, ${triggerDepth} deep. End the loop with once, or with a when that a firing makes false.`,
  });
  const mayStop = (part: Part): boolean =>
    typeof part.when === 'function' ||
    codeOf(survey, part).some(
      ({ source, changes, anyChange }) => anyChange || changes.length > 0 || /\b(refuse|end|throw)\b/.test(source),
    );
  const unconditional = (part: Part): boolean =>
    !part.when &&
    !part.once &&
    part.role === undefined &&
    !survey.scenario.locks.has(part.name) &&
    !part.styles &&
    !part.approval;
  const endless = ringsOf(live.filter((part) => unconditional(part) && codeOf(survey, part).length === 0));
  const findings = endless.map((ring) => report('error', ring, 'go round'));
  const unsettled: string[] = [];

  const reported = new Set(endless.flat());
  const rings = ringsOf(live.filter((part) => !mayStop(part) && !reported.has(part)));
  for (const ring of rings) {
    const groups = new Set(
      ring.flatMap((part) => groupsIn(machine.parts.get(part)?.guard ?? { type: 'all', inner: [] })),
    );
    const slice = { machine, outline, groups };
    const effort = { left: EFFORT / rings.length };
    let found = false;
    for (const start of statesOf(slice, effort)) {
      found = outlasts(ring, slice, start, triggerDepth, effort);
      if (found) break;
    }
    if (found) findings.push(report('warning', ring, 'can go round'));
    else if (effort.left <= 0) unsettled.push(...ring.map(({ name }) => name));
  }
  return { findings, unsettled };
}
