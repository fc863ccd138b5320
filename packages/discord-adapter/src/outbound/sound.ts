import { createReadStream } from 'node:fs';
import { posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { RawFile } from 'discord.js';
import { StageflagError } from '#core';
import { FILE_BYTES } from './content.ts';

const DOWNLOAD_MS = 10_000;
const AUDIO = /\.(?:aac|flac|m4a|mp3|oga|ogg|opus|wav)$/i;

function refuse(name: string, problem: string): never {
  throw new StageflagError('bad_sound', `the sound "${name}" ${problem}.`);
}

async function open(url: URL, name: string): Promise<AsyncIterable<Uint8Array>> {
  if (url.protocol === 'file:') return createReadStream(url);
  const { ok, status, body } = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
  return ok && body ? body : refuse(name, `could not be downloaded (HTTP ${status})`);
}

/** Only audio files are read, so that a mistake in a script cannot post a key or a database. */
export async function loadSound(source: string): Promise<RawFile> {
  const url = /^(?:https?|file):/i.test(source) ? new URL(source) : pathToFileURL(source);
  const name = decodeURIComponent(posix.basename(url.pathname));
  if (!AUDIO.test(name)) refuse(name, 'is not an aac, flac, m4a, mp3, ogg, opus or wav file');
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of await open(url, name)) {
    size += chunk.length;
    if (size > FILE_BYTES) refuse(name, 'is over the 10 MiB that Discord allows');
    chunks.push(chunk);
  }
  return { name, data: Buffer.concat(chunks) };
}
