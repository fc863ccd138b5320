import { type Term, termsOf } from '../rules/condition.ts';
import { flagOf } from '../rules/flags.ts';
import type { Names } from './names.ts';
import type { Part } from './part.ts';
import type { Site } from './problems.ts';

function readsPlayer(term: Term, names: Names): boolean {
  if (term.type !== 'compare')
    return (term.type === 'flag' ? names.flags : names.variables).get(term.name)?.owner === 'player';
  return [term.left, term.right].some((side) => side.type === 'variable' && readsPlayer(side, names));
}

function needsPlayer({ once, when, after, setFlags }: Part, names: Names): boolean {
  const flags = [...setFlags.map(flagOf), after?.sinceFlag ?? ''];
  const terms = typeof when === 'object' ? termsOf(when.condition) : [];
  return (
    once === 'player' ||
    flags.some((flag) => names.flags.get(flag)?.owner === 'player') ||
    terms.some((term) => readsPlayer(term, names))
  );
}

/** Reports what an event asks for that its timing can never give it. */
export function checkSchedule(part: Part, names: Names, here: Site): void {
  if (part.kind !== 'event' || part.timing === 'manual') return;
  if (part.arguments.some(({ required }) => required)) {
    const mistake = 'an event that a timing fires gets no arguments, so none can be required.';
    here.at('arguments').report('bad_argument', mistake);
  }
  if (part.timing !== 'timer') return;
  if (!part.after?.seconds) here.at('after').report('missing_field', 'a timer needs { seconds } above 0.');
  if (part.match.length > 0 || needsPlayer(part, names)) {
    const mistake = 'a timer has no message and no acting player, so it cannot use match or anything per player.';
    here.report('bad_field', mistake);
  }
}
