import type { Usage } from './model.ts';

export type Tally = Usage & { requests: number };

export const NO_USAGE: Tally = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, dollars: 0, requests: 0 };

export function addRequest(tally: Tally, usage: Usage): Tally {
  return {
    input: tally.input + usage.input,
    output: tally.output + usage.output,
    cacheRead: tally.cacheRead + usage.cacheRead,
    cacheWrite: tally.cacheWrite + usage.cacheWrite,
    dollars: tally.dollars + usage.dollars,
    requests: tally.requests + 1,
  };
}
