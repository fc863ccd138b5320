import { realpathSync, watchFile } from 'node:fs';
import { createRequire, register } from 'node:module';
import { dirname, extname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';
import type { Scenario } from '#core';
import type { Source } from '#playground';
import { printFirstFinding } from '../check.ts';
import { loadScenario, scenarioFile } from '../load.ts';
import type { Versioning } from './version-hooks.ts';

const POLL_MS = 250;
const { cache } = createRequire(import.meta.url);

/** A scenario that loads afresh each time, and tells when it or a file that it imports is saved. */
export function watchScenario(given: string): Source {
  const path = scenarioFile(given);
  const entry = realpathSync(path);
  const watched = new Set<string>();
  const version = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  let saved: (() => void) | undefined;
  let broken = false;
  let pause: NodeJS.Timeout | undefined;

  function poll(target: string, matters: () => boolean): void {
    if (watched.has(target)) return;
    watched.add(target);
    // Polling survives editors that save by replacing the file, and folders that are mounted into a container.
    watchFile(target, { interval: POLL_MS, persistent: false }, (now, before) => {
      if (now.ctimeMs === before.ctimeMs || !matters()) return;
      clearTimeout(pause);
      pause = setTimeout(() => saved?.(), POLL_MS);
    });
  }

  function watch(file: string): void {
    poll(file, () => true);
    // A new file may be the one that a failed import was looking for, under another extension.
    poll(dirname(file), () => broken);
  }

  function watchUrl(url: string): void {
    watch(fileURLToPath(url));
  }

  /** The resolve hook does not hear `require`. The loop also visits the files that it adds. */
  function watchRequired(): void {
    // A load can end before the event loop has delivered the hook's messages.
    for (let sent = receiveMessageOnPort(port1); sent; sent = receiveMessageOnPort(port1)) watchUrl(sent.message);
    for (const file of watched) {
      for (const { filename } of cache[file]?.children ?? []) if (!filename.includes('node_modules')) watch(filename);
    }
  }

  const { port1, port2 } = new MessageChannel();
  port1.on('message', watchUrl).unref();
  const data: Versioning = { entry: pathToFileURL(entry).href, version, port: port2 };
  register(`./version-hooks${extname(import.meta.url)}`, import.meta.url, { data, transferList: [port2] });
  watch(entry);

  return {
    path,
    async load(): Promise<Scenario> {
      Atomics.add(version, 0, 1);
      // CommonJS is cached by path, whatever the URL.
      for (const file of watched) delete cache[file];
      broken = true;
      const scenario = await loadScenario(path);
      broken = false;
      watchRequired();
      printFirstFinding(scenario);
      return scenario;
    },
    onSave(listener: () => void): void {
      saved = listener;
    },
  };
}
