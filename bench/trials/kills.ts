// Kills a playing bot 200 times, and audits what it had acknowledged and shown against the store.

import { killTrial } from '../../test/faults/kills.ts';

const result = await killTrial(Number(process.argv[2] ?? 200));
console.log(result);
const { errors, ...counts } = result.faults;
if (errors.length > 0 || Object.values(counts).some(Boolean)) process.exitCode = 1;
