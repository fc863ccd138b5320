import type { Offer, Withheld } from '../scenario/offer.ts';
import type { Part } from '../scenario/part.ts';
import type { TraceStep } from '../state/trace.ts';
import type { Turn } from './turn.ts';

/** The parts on offer, and the names of the others with their reasons. */
export type Sifted = { offered: Part[]; withheld: [string, Withheld][] };

export function sift(parts: Part[], judge: (part: Part) => Offer): Sifted {
  const sifted: Sifted = { offered: [], withheld: [] };
  for (const part of parts) {
    const verdict = judge(part);
    if (verdict.offered) sifted.offered.push(part);
    else sifted.withheld.push([part.name, verdict]);
  }
  return sifted;
}

export function offeredNames({ offered }: Pick<Sifted, 'offered'>): string[] {
  return offered.map(({ name }) => name);
}

export function traceOffer(turn: Turn, at: Pick<TraceStep & { type: 'offer' }, 'of' | 'timing'>, sifted: Sifted): void {
  const { offered, withheld } = sifted;
  if (offered.length + withheld.length === 0) return;
  turn.host.trace({ type: 'offer', ...at, offered: offeredNames(sifted), withheld });
}
