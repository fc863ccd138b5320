// Restarts a bot that has 10,000 stored chats with timers, a tenth of them overdue. The clock is simulated.

import { timerTrial } from '../../test/faults/timers.ts';

const result = await timerTrial(10_000, 10);
console.log(result);
if ([result.fired, result.chatsThatFired, result.chatsLoaded].some((count) => count !== result.due))
  process.exitCode = 1;
