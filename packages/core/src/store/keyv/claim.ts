import { setTimeout as sleep } from 'node:timers/promises';
import { StageflagError } from '../../errors.ts';
import type { Logger } from '../../logger.ts';
import type { Shard } from '../records.ts';

const POLL_MS = 100;

/** The right to write one shard's records. */
export interface Claim {
  /** Rejects unless the claim is certainly still held. */
  confirm(): Promise<void>;
  release(): Promise<void>;
}

export type ClaimOptions = {
  shard: Shard;
  logger: Logger;
  /** Called once if another process takes the shard over. Every later write is refused. */
  onLost: (error: StageflagError) => void;
  /** How long a store may take over one call. */
  callMs: number;
  /** How long an owner that is shutting down is given to let go. */
  handoverMs: number;
  /** How long a dead owner's lease on Redis lasts. */
  leaseMs: number;
};

/** Repeats `attempt` for up to `waitMs`. An attempt that finds another owner gives the sentence that says so. */
export async function waitForClaim(
  attempt: () => Promise<Claim | string>,
  waitMs: number,
  logger: Logger,
): Promise<Claim> {
  let outcome = await attempt();
  const deadline = performance.now() + waitMs;
  if (typeof outcome === 'string') {
    logger.warn({}, `The store has an owner. Waiting up to ${Math.ceil(waitMs / 1000)} s in case it has stopped.`);
  }
  while (typeof outcome === 'string') {
    if (performance.now() > deadline) throw new StageflagError('store_in_use', outcome);
    await sleep(POLL_MS);
    outcome = await attempt();
  }
  return outcome;
}
