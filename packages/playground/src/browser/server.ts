import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { getRequestListener } from '@hono/node-server';
import { type Context, Hono, type Next } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { type SSEStreamingApi, streamSSE } from 'hono/streaming';
import { hasCode, messageOf, StageflagError } from '#core';
import type { Workbench } from '../workbench/workbench.ts';
import { respond, type WriteTest } from './requests.ts';
import { STYLES } from './styles.ts';
import { viewOf } from './view.ts';

const LOOPBACK = '127.0.0.1';
const USUAL_PORT = 7420;
const FRAME_MS = 40;
const LARGEST_BODY = 1024 * 1024;

export type PageOptions = {
  /** Default: 7420 if it is free, else any that is. */
  port?: number;
  writeTest: WriteTest;
};

const HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; media-src 'self'; " +
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'same-origin',
  'Cache-Control': 'no-store',
};

const HTML = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>stageflag playground</title>
<link rel="icon" href="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'><path fill='%23f0b354' d='M3 1h11l-3 4 3 4H5v6H3z'/></svg>">
<link rel="stylesheet" href="/page.css">
<script type="module" src="/page.js"></script>
<body></body>
</html>`;

/** The page is `.tsx` in the repository and `.js` once installed, and bundles the same from either. */
async function bundle(): Promise<string> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('./page/main', import.meta.url))],
    bundle: true,
    format: 'esm',
    write: false,
    tsconfigRaw: { compilerOptions: { jsx: 'react-jsx', jsxImportSource: 'preact' } },
  });
  return outputFiles.map(({ text }) => text).join('');
}

/** Another site could reach a loopback port through the author's browser, directly or by pointing its own name at it. */
async function guard(context: Context, next: Next): Promise<Response | undefined> {
  const { host = '', origin } = context.req.header();
  const ownHost = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host);
  const ownOrigin = origin === undefined ? context.req.method === 'GET' : origin === `http://${host}`;
  if (!ownHost || !ownOrigin) return context.text('The playground answers only its own page, on this computer.', 403);
  await next();
  for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
  return undefined;
}

/** Sends the parts of the view that have changed, whenever one may have, and each second for the clock. */
async function sendViews(stream: SSEStreamingApi, workbench: Workbench): Promise<void> {
  const sent = new Map<string, string>();
  let due = 0;
  const hurry = (): void => {
    due = 0;
  };
  workbench.news.on('change', hurry);
  for (; !stream.aborted; await sleep(FRAME_MS)) {
    if (Date.now() < due) continue;
    due = Date.now() + 1000;
    await workbench.reloaded();
    const pieces = Object.entries(await viewOf(workbench)).flatMap(([key, value]) => {
      const json = JSON.stringify(value);
      return sent.get(key) !== json && sent.set(key, json) ? `"${key}":${json}` : [];
    });
    if (pieces.length > 0) await stream.writeSSE({ data: `{${pieces.join(',')}}`, retry: 500 });
  }
  workbench.news.off('change', hurry);
}

function createApp(workbench: Workbench, writeTest: WriteTest): Hono {
  let script: Promise<string> | undefined;
  return (
    new Hono()
      .use(guard, bodyLimit({ maxSize: LARGEST_BODY }))
      .onError((error, context) => context.json({ error: messageOf(error) }, 400))
      .get('/', (context) => context.html(HTML))
      .get('/page.css', (context) => context.body(STYLES, 200, { 'Content-Type': 'text/css' }))
      .get('/page.js', async (context) => {
        script ??= bundle();
        return context.body(await script, 200, { 'Content-Type': 'text/javascript' });
      })
      .get('/file', (context) => {
        const file = workbench.table.discord.file(context.req.query('key') ?? '');
        if (!file) return context.notFound();
        // As a download, a file can be drawn or played but never opened as a page of this origin.
        const headers = { 'Content-Type': file.contentType, 'Content-Disposition': 'attachment' };
        return context.body(new Uint8Array(file.data), 200, headers);
      })
      // A view that fails, as one may during a reload, ends the stream, and the browser opens another.
      .get('/view', (context) => streamSSE(context, (stream) => sendViews(stream, workbench).catch(() => {})))
      .post('/ask', async (context) => context.json(await respond(await context.req.json(), workbench, writeTest)))
  );
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, LOOPBACK), 'listening');
  } catch (cause) {
    if (!hasCode(cause, 'EADDRINUSE', 'EACCES')) throw cause;
    if (port === undefined) return listen(server, 0);
    throw new StageflagError('port_in_use', `Port ${port} is not free. Give another with --port.`, { cause });
  }
}

export async function servePage(workbench: Workbench, options: PageOptions): Promise<{ url: string; close(): void }> {
  const app = createApp(workbench, options.writeTest);
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await listen(server, options.port);
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
