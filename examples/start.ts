import { fileURLToPath } from 'node:url';
import { run } from '../packages/cli/src/program.ts';
import { readEnvFile, setting } from '../packages/cli/src/settings.ts';

readEnvFile();
const tavern = fileURLToPath(new URL('tavern/scenario.ts', import.meta.url));
await run([setting('DISCORD_TOKEN') ? 'start' : 'play', tavern, ...process.argv.slice(2)]);
