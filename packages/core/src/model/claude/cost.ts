import type { Usage } from '../model.ts';
import type { Traits } from './models.ts';

export type Lifetime = '5m' | '1h';

/** `longWrite` is the part of `cacheWrite` that lives for an hour. */
export type Tokens = Omit<Usage, 'dollars'> & { longWrite: number };

/** What writing to the cache costs, as a multiple of the input price. */
export const writeRate: Record<Lifetime, number> = { '5m': 1.25, '1h': 2 };

export function readRate({ price }: Traits): number {
  return price.cacheRead === undefined || price.input === 0 ? 0.1 : price.cacheRead / price.input;
}

export function priced({ longWrite, ...tokens }: Tokens, traits: Traits): Usage {
  const { input, output, cacheRead, cacheWrite } = tokens;
  const written = (cacheWrite - longWrite) * writeRate['5m'] + longWrite * writeRate['1h'];
  const cost = (input + written + cacheRead * readRate(traits)) * traits.price.input + output * traits.price.output;
  const surcharge = input + cacheRead + cacheWrite > 100_000 ? (traits.longInput ?? 1) : 1;
  return { ...tokens, dollars: (cost * surcharge) / 1e6 };
}

export function estimateTokens(characters: number): number {
  return Math.ceil(characters / 4);
}
