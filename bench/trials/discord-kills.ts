// Kills `stageflag start` 30 times in the middle of play, and compares each channel with its transcript after each.
// Arguments: the number of kills, and a seed.

import { killTrial } from '../../test/discord/kills.ts';
import { openApiInspector } from '../../test/support/openapi.ts';

const [kills = 30, seed = 1] = process.argv.slice(2).map(Number);
const inspect = process.env.DISCORD_OPENAPI ? openApiInspector(process.env.DISCORD_OPENAPI) : undefined;
const result = await killTrial(kills, { inspect }, seed);
console.log(JSON.stringify(result, undefined, 2));
if (Object.values(result.faults).flat().length > 0) process.exitCode = 1;
