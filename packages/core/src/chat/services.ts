import type { Clock } from '../clock.ts';
import type { Limits } from '../limits.ts';
import type { Logger } from '../logger.ts';
import type { FairQueue } from '../model/fair-queue.ts';
import type { Model } from '../model/model.ts';
import type { Tally } from '../model/usage.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Directory } from '../store/directory.ts';
import type { Ledger } from '../store/ledger.ts';
import type { Records } from '../store/records.ts';
import type { Alarms } from './alarms.ts';
import type { RateCap } from './rate-cap.ts';

/** What all of an engine's chats share. */
export type Services = {
  scenarios: Map<string, Scenario>;
  model: Model;
  earlyReply: boolean;
  host: unknown;
  limits: Limits;
  logger: Logger;
  clock: Clock;
  records: Records;
  directory: Directory;
  ledger: Ledger;
  modelCalls: FairQueue;
  rateCap: RateCap;
  alarms: Alarms;
  counts: { turns: number; turnsRunning: number; storeFailures: number; usage: Tally };
  /** No new turn starts. */
  stopping: boolean;
};
