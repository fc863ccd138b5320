import type { InitializeHook, ResolveHook } from 'node:module';
import type { MessagePort } from 'node:worker_threads';

/** `port` is told the URL of each file of the scenario. `version` holds one number, which rises with each reload. */
export type Versioning = { entry: string; version: Int32Array; port: MessagePort };

let versioning: Versioning;

export const initialize: InitializeHook<Versioning> = (data) => {
  versioning = data;
};

/** Node loads a URL only once, so the author's own files get a new one for each version. Packages keep theirs. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  const { entry, version, port } = versioning;
  const parent = context.parentURL ?? '';
  const own = /[?&]stageflag-version=/.test(parent) && /^(\.|\/|#|file:)/.test(specifier);
  // A file that is missing is watched too, so that creating it mends the error.
  if (own && specifier.startsWith('.')) port.postMessage(new URL(specifier, parent).href);
  const resolved = await next(specifier, context);
  const url = new URL(resolved.url);
  if (url.protocol !== 'file:' || !(own || resolved.url === entry)) return resolved;
  port.postMessage(resolved.url);
  url.searchParams.set('stageflag-version', String(Atomics.load(version, 0)));
  return { ...resolved, url: url.href };
};
