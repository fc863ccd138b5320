import { distance } from 'fastest-levenshtein';
import { onceFlag, type Part, suggest, termsOf } from '#core';
import { mayCall } from './code.ts';
import type { Finding } from './finding.ts';
import { groupOf } from './machine.ts';
import { type Survey, testsOf } from './survey.ts';

const TYPO_EDITS = 2;

export function flagsReadBy(part: Part): string[] {
  const terms = testsOf(part).flatMap((test) => (typeof test === 'object' ? termsOf(test.condition) : []));
  const names = terms.flatMap((term) => (term.type === 'flag' ? term.name : []));
  return [...new Set([...names, ...(part.after?.sinceFlag ? [part.after.sinceFlag] : [])])];
}

/** Always warnings: a host may set a flag with `adjust`, and read it in a snapshot. */
export function checkFlags({ scenario, parts, writers, readers }: Survey): Finding[] {
  const { names, initialFlags } = scenario;
  const code = [...writers, ...readers];
  const set = new Set([
    ...initialFlags.chat,
    ...initialFlags.player,
    ...parts.flatMap(({ setFlags }) => setFlags),
    ...writers.flatMap(({ changes }) => changes),
  ]);
  // Setting one member unsets the others, so a member that no one reads still matters to those who read the rest.
  const read = new Set([...parts.flatMap(flagsReadBy), ...code.flatMap(({ reads }) => reads)].map(groupOf));
  const [anyChange, anyRead] = [writers.some((one) => one.anyChange), code.some((one) => one.anyRead)];
  const marks = new Set(parts.filter(({ once }) => once).map(({ name }) => onceFlag(name)));
  const declared = [...names.flags]
    .filter(([name, { settable }]) => settable && !marks.has(name))
    .map(([name]) => name);
  const warn = (kind: string, message: string): Finding => ({ severity: 'warning', code: kind, message });
  return [
    ...declared
      .filter((name) => !anyChange && !set.has(name))
      .map((name) =>
        warn('flag_never_set', `Nothing sets the flag "${name}". Add it to a part's setFlags, or remove it.`),
      ),
    ...declared
      .filter((name) => !anyRead && !read.has(groupOf(name)))
      .map((name) => warn('flag_never_read', `Nothing reads the flag "${name}". Use it in a when, or remove it.`)),
  ];
}

/** A manual part is fine as long as a game master may fire it. */
export function checkManualParts({ parts, writers }: Survey, live: Part[]): Finding[] {
  const triggered = new Set(parts.flatMap(({ trigger }) => trigger));
  const byCode = (name: string): boolean =>
    writers.some(
      (code) =>
        mayCall(code, 'trigger') &&
        (code.anything || code.source.includes(name) || /\btrigger\(\s*[^\s'"]/.test(code.source)),
    );
  return live
    .filter(
      ({ kind, timing, usableBy }) =>
        ['action', 'event'].includes(kind) && timing === 'manual' && usableBy === 'nobody',
    )
    .filter(({ name }) => !triggered.has(name) && !byCode(name))
    .map(({ name }) => ({
      severity: 'warning',
      code: 'never_fired',
      part: name,
      message:
        'It has no timing, nothing triggers it and nobody may use it, so only the host can fire it. Give it a timing or a trigger.',
    }));
}

export function checkListeners({ parts, listeners, writers }: Survey): Finding[] {
  const kinds = new Map(parts.map(({ name, kind }) => [name, kind]));
  const firing = parts.filter(({ kind }) => kind !== 'context').map(({ name }) => name);
  const strays = listeners.filter(
    ({ event }) => /^action:(?!\*$)/.test(event) && !firing.includes(event.slice('action:'.length)),
  );
  // A listener that nothing calls cannot make the part that would call it.
  const others = writers.filter((code) => !strays.some((stray) => stray.code === code));
  const makers = writers.filter((code) => mayCall(code, 'setActions'));
  return [...new Set(strays.map(({ event }) => event))].flatMap((event): Finding | Finding[] => {
    const name = event.slice('action:'.length);
    const finding = (severity: Finding['severity'], why: string): Finding => ({
      severity,
      code: 'unknown_listener',
      message: `The listener for "${event}" never runs: ${why}`,
    });
    if (kinds.has(name)) return finding('error', `"${name}" is a context, which does not fire.`);
    const missing = `nothing defines "${name}". ${suggest(name, firing)}`;
    if (others.length === 0) return finding('error', missing);
    if (
      makers.some(({ source }) =>
        new RegExp(String.raw`\bname"?:\s*['"\x60]${name.replace(/\W/g, '')}['"\x60]`).test(source),
      )
    )
      return [];
    // Where parts are made under names that their source does not show, only a near miss is worth a word.
    const hidden = makers.some(
      ({ source }) => !/\bname:\s*['"]/.test(source) || /\bname(?::\s*[^\s'"]|\s*[,}])/.test(source),
    );
    return hidden && !firing.some((known) => distance(known, name) <= TYPO_EDITS) ? [] : finding('warning', missing);
  });
}
