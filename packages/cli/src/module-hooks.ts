import type { ResolveHook } from 'node:module';

/** Reads `.ts` files as ES modules even in a `"type": "commonjs"` project, where tsx alone cannot load them. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  const resolved = await next(specifier, context);
  return /\.ts(\?|$)/.test(resolved.url) ? { ...resolved, format: 'module' } : resolved;
};
