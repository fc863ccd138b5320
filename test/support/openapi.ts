import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import type { DiscordOptions, RestRequest } from '#playground';

interface Operation {
  requestBody?: { content: Record<string, unknown> };
}

interface Spec {
  paths: Record<string, Record<string, Operation>>;
}

/** Checks each request against Discord's own OpenAPI file. The file is read at the first request. */
export function openApiInspector(file: string): NonNullable<DiscordOptions['inspect']> {
  let check: ((request: RestRequest) => string | undefined) | undefined;
  return (request) => {
    check ??= compile(JSON.parse(readFileSync(file, 'utf8')));
    return check(request);
  };
}

function compile(spec: Spec): (request: RestRequest) => string | undefined {
  // Unoptimised code compiles several times faster, and compiling counts against an interaction's three seconds.
  const ajv = new Ajv2020({ strict: false, validateSchema: false, inlineRefs: false, code: { optimize: false } });
  formats.default(ajv);
  ajv.addFormat('snowflake', /^(0|[1-9]\d*)$/).addFormat('nonce', true);
  ajv.addSchema(spec, 'discord');
  const routes = Object.entries(spec.paths)
    .map(([path, operations]) => ({ path, operations, pattern: new RegExp(`^${path.replace(/{\w+}/g, '[^/]+')}$`) }))
    .sort((a, b) => a.path.split('{').length - b.path.split('{').length);

  return ({ method, path, body }) => {
    const verb = method.toLowerCase();
    const route = routes.find(({ pattern, operations }) => pattern.test(path) && operations[verb]);
    if (!route) return `OpenAPI: there is no ${method} ${path}`;
    if (!route.operations[verb]?.requestBody?.content['application/json']) return undefined;
    const validate = ajv.getSchema(`discord#/${schemaPointer(route.path, verb)}`);
    if (!validate) throw new Error(`The OpenAPI file has no schema for ${method} ${route.path}.`);
    if (validate(withNumericPermissions(body))) return undefined;
    // A union fails once for each member; the deepest failure is the telling one.
    const [deepest] = (validate.errors ?? []).toSorted((a, b) => b.instancePath.length - a.instancePath.length);
    return `OpenAPI: ${deepest?.instancePath} ${deepest?.message}`;
  };
}

function schemaPointer(path: string, verb: string): string {
  // The route's own schema is a union with the edit schema, which lets any username through.
  if (verb === 'post' && path === '/webhooks/{webhook_id}/{webhook_token}') {
    return 'components/schemas/IncomingWebhookRequestPartial';
  }
  return `paths/${encodeURIComponent(path.replaceAll('/', '~1'))}/${verb}/requestBody/content/application~1json/schema`;
}

/** The file calls this field an integer, but Discord's documentation and discord.js use a string. */
function withNumericPermissions(body: unknown): unknown {
  return JSON.parse(JSON.stringify(body ?? null), (key, value) =>
    key === 'default_member_permissions' && typeof value === 'string' ? Number(value) : value,
  );
}
