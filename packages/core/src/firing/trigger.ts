import { StageflagError } from '../errors.ts';
import { explain, type Offer } from '../scenario/offer.ts';
import { readArguments } from '../scenario/read-arguments.ts';
import { newId } from '../state/entry.ts';
import { presentPlayers } from '../state/state.ts';
import { openCue } from './cast.ts';
import { offer, unknownPart } from './offer.ts';
import { findPart } from './parts.ts';
import type { Firing } from './scope.ts';

/** Queues a trigger, which is checked when its turn comes. Its part's role only has to be on stage. */
export function queueTrigger({ draft, cue }: Firing, name: string, args: unknown = {}): void {
  const [id, depth] = [newId(draft.turn), draft.depth + 1];
  draft.triggers.push({ do: 'fire', id, name, arguments: args, source: 'trigger', cue: openCue(cue), depth });
}

/** `chat.trigger`: a mistake throws, and a part that is not offered gives the reason. */
export function trigger(firing: Firing, name: string, args: unknown): Offer {
  const part = findPart(firing, name);
  if (!part || part.kind === 'context') {
    throw new StageflagError('unknown_part', `Cannot trigger "${name}". ${explain(unknownPart(firing, name))}`);
  }
  const read = readArguments(part.arguments, args, presentPlayers(firing.state));
  if (typeof read === 'string') throw new StageflagError('bad_arguments', `Cannot trigger "${name}". ${read}`);
  const verdict = offer({ ...firing, cue: openCue(firing.cue) }, part);
  if (verdict.offered) queueTrigger(firing, name, read.given);
  return verdict;
}
