import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const BENCHMARKS = ['first-text', 'bill', 'cpu', 'scale', 'discord', 'everyday', 'types'];

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !BENCHMARKS.includes(name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". There are: ${BENCHMARKS.join(', ')}.`);

// Nothing here may reach a real service, so no key or endpoint is passed on.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(ANTHROPIC|DISCORD|STAGEFLAG)_/.test(name)),
);

console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of asked.length > 0 ? asked : BENCHMARKS) {
  execFileSync(process.execPath, [...process.execArgv, fileURLToPath(new URL(`${name}.ts`, import.meta.url))], {
    env,
    stdio: 'inherit',
  });
}
