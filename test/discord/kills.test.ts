import { expect, test } from 'vitest';
import { BRISK_LIMITS } from './crowd.ts';
import { killTrial } from './kills.ts';

test('after each kill -9 of stageflag start, every channel shows its transcript', async () => {
  const { kills, faults, refusals } = await killTrial(2, { rateLimits: BRISK_LIMITS });
  expect(faults).toEqual({ mismatches: [], complaints: [] });
  expect([kills, refusals.filter((refusal) => !/^(?:429|404 DELETE)/.test(refusal))]).toEqual([2, []]);
}, 300_000);
