import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const hasRedis = spawnSync('redis-server', ['--version']).status === 0;

export type RedisServer = Awaited<ReturnType<typeof startRedis>>;

/** A private redis-server on a free loopback port. It keeps its data across a restart, unless told to forget. */
export async function startRedis({ password = '' } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'stageflag-redis-'));
  const port = await freePort();
  let server: ChildProcess | undefined;
  const kill = () => server?.kill('SIGKILL');

  async function start() {
    const settings = { bind: '127.0.0.1', port, dir: folder, save: '', appendonly: 'yes', requirepass: password };
    const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
    const child = spawn('redis-server', flags, { stdio: ['ignore', 'pipe', 'inherit'] });
    server = child;
    let log = '';
    await new Promise<void>((resolve, reject) => {
      child.stdout.on('data', (chunk) => {
        log += chunk;
        if (log.includes('Ready to accept connections')) resolve();
      });
      child.once('error', reject).once('exit', () => reject(new Error(`redis-server stopped:\n${log}`)));
    });
  }

  async function stop({ forget = false } = {}) {
    if (server && kill()) await once(server, 'exit');
    server = undefined;
    if (forget) rmSync(join(folder, 'appendonlydir'), { recursive: true, force: true });
    if (forget) rmSync(join(folder, 'appendonly.aof'), { force: true });
  }

  process.once('exit', kill);
  await start();
  return {
    url: `redis://${password && `:${encodeURIComponent(password)}@`}127.0.0.1:${port}`,
    start,
    stop,
    /** Connections stay open, and nothing is answered until `thaw`. */
    freeze: () => void server?.kill('SIGSTOP'),
    thaw: () => void server?.kill('SIGCONT'),
    async close() {
      await stop();
      process.off('exit', kill);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
