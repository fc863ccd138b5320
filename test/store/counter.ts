// A process that owns a store and counts upwards in it, printing each number once it is written.
import { openRecords } from '../../packages/core/src/store/keyv/keyv-records.ts';
import { openStore } from '../../packages/core/src/store/keyv/open.ts';

const records = await openRecords(openStore(process.argv[2]), { leaseMs: Number(process.argv[3]) });
for (let count = 1; ; count++) {
  await records.write('count', count);
  await new Promise((resolve) => process.stdout.write(`${count}\n`, () => setTimeout(resolve, 2)));
}
