import { defineConfig } from 'vitest/config';

export default defineConfig({
  ssr: { resolve: { conditions: ['stageflag-source', 'node', 'import'] } },
  test: {
    include: ['test/**/*.test.ts', 'examples/**/*.test.ts'],
    setupFiles: ['test/support/isolate.ts'],
    testTimeout: 30_000,
    hookTimeout: 30_000,
  },
});
