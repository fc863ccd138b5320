import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Context, Hono } from 'hono';
import type { Fault, LoggedRequest, RestRequest } from '../discord.ts';
import type { Upload } from '../messages.ts';
import { Refusal, refuse } from '../refusal.ts';
import { announce, type World } from '../world.ts';
import { commandRoutes } from './commands.ts';
import { directoryRoutes } from './directory.ts';
import { interactionRoutes } from './interactions.ts';
import { messageRoutes } from './messages.ts';
import { createLimiter, type Limiter } from './rate-limits.ts';
import type { Call, Route } from './route.ts';
import { webhookRoutes } from './webhooks.ts';

const BASE = '/api/v10';

export interface Traffic {
  requests: LoggedRequest[];
  refusals: LoggedRequest[];
  /** With how many requests each has yet to hit. */
  faults: Map<Fault, number>;
}

interface Answer extends Pick<LoggedRequest, 'status' | 'code' | 'error' | 'injected'> {
  json?: unknown;
  headers?: Record<string, string>;
}

export function createApp(world: World, traffic: Traffic): Hono {
  const app = new Hono();
  const limiter = createLimiter(world.options.rateLimits);
  // Follow-ups come before webhooks, whose paths they share.
  for (const route of [
    ...directoryRoutes,
    ...messageRoutes,
    ...commandRoutes,
    ...interactionRoutes,
    ...webhookRoutes,
  ]) {
    const path = BASE + route.pattern.replace(':application', world.bot.id);
    app.on(route.method, path, (context) => serve(world, traffic, limiter, route, context));
  }
  app.get('/attachments/*', (context) => {
    const file = world.files.get(context.req.url);
    if (!file) return context.text('Not Found', 404);
    return context.body(file.data, 200, { 'Content-Type': file.contentType, 'Content-Disposition': 'attachment' });
  });
  const unknown: Route = { method: 'GET', pattern: '*', handle: () => refuse('unknownRoute') };
  app.notFound((context) => serve(world, traffic, limiter, unknown, context));
  return app;
}

async function serve(
  world: World,
  traffic: Traffic,
  limiter: Limiter,
  route: Route,
  context: Context,
): Promise<Response> {
  const { req } = context;
  const path = decodeURIComponent(req.path.slice(BASE.length));
  const arrival = { method: req.method, path, route: route.pattern, query: req.query(), at: Date.now() };
  const contents = await readBody(context).catch(() => undefined);
  const request: RestRequest = { ...arrival, body: contents?.body };
  const params: Record<string, string> = route.pattern === '*' ? {} : req.param();
  const param = (name: string): string => params[name] ?? '';
  const call: Call = { world, param, query: request.query, body: request.body, uploads: contents?.uploads ?? [] };

  const carryOut = (): Answer => {
    if (!param('token') && req.header('Authorization') !== `Bot ${world.token}`)
      return refused(new Refusal('unauthorized'));
    const { headers, retryAfterMs } = limiter(route, param);
    if (retryAfterMs !== undefined) return rateLimited(retryAfterMs, headers);
    return { ...(contents ? handle(route, call, request) : refused(new Refusal('invalidJson'))), headers };
  };

  const fault = takeFault(traffic, request);
  if (typeof fault?.delay === 'number') await sleep(fault.delay, undefined, { ref: false });
  else if (fault?.delay) await Promise.allSettled([fault.delay]);
  const { json, headers, ...outcome } = fault?.status ? inject(fault, fault.status, carryOut) : carryOut();
  record(world, traffic, { ...request, ...outcome });
  const init = { status: outcome.status, headers };
  return json === undefined ? new Response(null, init) : Response.json(json, init);
}

async function readBody({ req }: Context): Promise<Pick<Call, 'body' | 'uploads'>> {
  if (!req.header('Content-Type')?.startsWith('multipart/')) {
    const text = await req.text();
    return { body: text ? JSON.parse(text) : undefined, uploads: [] };
  }
  const form = await req.formData();
  const uploads: Upload[] = [];
  for (const file of form.values()) {
    if (typeof file === 'string') continue;
    uploads.push({ name: file.name, contentType: file.type, data: new Uint8Array(await file.arrayBuffer()) });
  }
  return { body: JSON.parse(String(form.get('payload_json') ?? '{}')), uploads };
}

function handle(route: Route, call: Call, request: RestRequest): Answer {
  try {
    const objection = call.world.options.inspect?.(request);
    if (objection) refuse('invalidBody', objection);
    const json = route.handle(call);
    return { status: json === undefined ? 204 : 200, json };
  } catch (error) {
    if (error instanceof Refusal) return refused(error);
    throw error;
  }
}

function refused({ status, code, message, detail }: Refusal): Answer {
  const errors = code === 50035 ? { _errors: [{ code: 'INVALID', message: detail }] } : undefined;
  return { status, code, error: detail ? `${message}: ${detail}` : message, json: { message, code, errors } };
}

/** Discord rounds Retry-After up to whole seconds; the exact time keeps short windows short. */
function rateLimited(retryAfterMs: number, headers: Record<string, string>): Answer {
  const message = 'You are being rate limited.';
  const json = { message, retry_after: retryAfterMs / 1000, global: 'X-RateLimit-Global' in headers };
  return { status: 429, error: message, json, headers: { ...headers, 'Retry-After': String(json.retry_after) } };
}

function takeFault({ faults }: Traffic, request: RestRequest): Fault | undefined {
  for (const [fault, left] of faults) {
    const { match } = fault;
    if (typeof match === 'function' ? !match(request) : `${request.method} ${request.path}`.search(match) < 0) continue;
    if (left > 1) faults.set(fault, left - 1);
    else faults.delete(fault);
    return fault;
  }
  return undefined;
}

function inject({ code = 0, retryAfterMs = 50, afterStoring }: Fault, status: number, carryOut: () => Answer): Answer {
  const truth = afterStoring ? carryOut() : undefined;
  if (truth && truth.status >= 400) return truth;
  if (status === 429) return { ...rateLimited(retryAfterMs, { 'X-RateLimit-Scope': 'shared' }), injected: true };
  const message = `${status}: ${STATUS_CODES[status]}`;
  return { status, code, error: message, json: { message, code }, injected: true };
}

function record(world: World, { requests, refusals }: Traffic, request: LoggedRequest): void {
  for (const log of request.status >= 400 && !request.injected ? [requests, refusals] : [requests]) {
    if (log.push(request) > (world.options.logSize ?? Infinity)) log.shift();
  }
  announce(world, { type: 'request', request });
}
