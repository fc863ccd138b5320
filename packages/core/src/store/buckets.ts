import { createHash } from 'node:crypto';
import { range } from '../range.ts';

/** A list that can be long is spread over these, so that no one record grows large. */
export const BUCKETS = range(0, 64);

export function bucketOf(id: string): number {
  return createHash('sha1').update(id).digest().readUInt8() % BUCKETS.length;
}
