import type { Spec } from './models.ts';
import type { Position } from './view.ts';
import { must } from './wire.ts';

export type Tokens = { input: number; cacheRead: number; cacheWrite5m: number; cacheWrite1h: number; output: number };

const lifetimes = { '5m': 300_000, '1h': 3_600_000 };
const lookBack = 20;

export function checkBreakpoints(positions: Position[]): void {
  const marks = positions.flatMap(({ mark }) => mark ?? []);
  must(marks.length <= 4, `A maximum of 4 blocks with cache_control may be provided. Found ${marks.length}.`);
  must(!marks.join().includes('5m,1h'), 'cache_control: a 1h block must not come after a 5m block');
}

/** The prompt cache of one workspace. */
export class PromptCache {
  readonly #entries = new Map<string, { expires: number; lifetime: number }>();

  /** Bills a request's input at `now`. What it writes is readable only after `publish`, when its response begins. */
  charge(positions: Position[], spec: Spec, now: number): { tokens: Tokens; publish(): void } {
    for (const [hash, { expires }] of this.#entries) if (expires <= now) this.#entries.delete(hash);
    const tokens = { input: 0, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0, output: 0 };
    const breakpoints = positions.flatMap(({ mark, ...position }, index) =>
      mark && position.tokensSoFar >= spec.minCached ? [{ ...position, mark, index }] : [],
    );
    for (const { index } of breakpoints) {
      const window = positions.slice(Math.max(0, index + 1 - lookBack), index + 1);
      const hit = window.findLast(({ hash }) => this.#entries.has(hash));
      const entry = hit && this.#entries.get(hit.hash);
      if (!entry) continue;
      entry.expires = now + entry.lifetime;
      tokens.cacheRead = Math.max(tokens.cacheRead, hit.tokensSoFar);
    }
    const written = breakpoints.filter(({ tokensSoFar }) => tokensSoFar > tokens.cacheRead);
    let covered = tokens.cacheRead;
    for (const { mark, tokensSoFar } of written) {
      tokens[mark === '1h' ? 'cacheWrite1h' : 'cacheWrite5m'] += tokensSoFar - covered;
      covered = tokensSoFar;
    }
    tokens.input = (positions.at(-1)?.tokensSoFar ?? 0) - covered;
    const publish = (): void => {
      for (const { hash, mark } of written) {
        this.#entries.set(hash, { expires: now + lifetimes[mark], lifetime: lifetimes[mark] });
      }
    };
    return { tokens, publish };
  }
}

export function dollarsFor(tokens: Tokens, { rates: [input, output, read], longInput = 1 }: Spec): number {
  const prompt = tokens.input + tokens.cacheRead + tokens.cacheWrite5m + tokens.cacheWrite1h;
  const atInputRate = tokens.input + 1.25 * tokens.cacheWrite5m + 2 * tokens.cacheWrite1h;
  const millionths = atInputRate * input + tokens.cacheRead * read + tokens.output * output;
  return (millionths / 1e6) * (prompt > 100_000 ? longInput : 1);
}
