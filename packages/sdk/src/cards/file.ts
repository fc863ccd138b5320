import { readFile, stat } from 'node:fs/promises';
import { parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hasCode, messageOf, StageflagError } from '#core';
import { type Archive, openArchive } from './archive.ts';
import { cardInPng, pictureFormat } from './picture.ts';
import { checkSize, MAX_BYTES, refuse } from './refusal.ts';
import { oneLine } from './unused.ts';

/** What a file holds, whichever container it is. `stem` is its name without folder or extension. */
export type CardFile = { stem: string; json: unknown; png?: Buffer; archive?: Archive };

function parseJson(bytes: Buffer, what: string): unknown {
  checkSize('its JSON', bytes.length, MAX_BYTES.json);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    return refuse(`${what} whole JSON in UTF-8 (${oneLine(messageOf(error))}).`);
  }
}

async function unwrap(bytes: Buffer): Promise<Omit<CardFile, 'stem'>> {
  const format = pictureFormat(bytes);
  if (format === 'png') return { json: parseJson(cardInPng(bytes), 'the card in this picture is not'), png: bytes };
  if (format) refuse(`it is a ${format.toUpperCase()} picture. Export the card as PNG, JSON or CHARX.`);
  if (bytes.toString('latin1', 0, 2) !== 'PK') return { json: parseJson(bytes, 'it is no PNG or CHARX, nor') };
  const archive = await openArchive(bytes);
  const card = archive('card.json', MAX_BYTES.json) ?? refuse('the archive has no card.json at its top level.');
  return { json: parseJson(card, 'its card.json is not'), archive };
}

/** Tells the format by content. Every failure, those of `read` too, names the path. */
export async function readCardFile<Value>(source: string | URL, read: (file: CardFile) => Value): Promise<Value> {
  try {
    if (/^https?:\/\//i.test(String(source))) refuse('nothing is fetched. Download it, and give its path.');
    const path = typeof source === 'string' ? source : fileURLToPath(source);
    const stats = await stat(path);
    if (!stats.isFile()) refuse('it is not a file.');
    checkSize('the file', stats.size, MAX_BYTES.file);
    return read({ stem: parse(path).name, ...(await unwrap(await readFile(path))) });
  } catch (error) {
    const code = hasCode(error, 'card_too_large') ? error.code : 'bad_card';
    const reason = hasCode(error, 'ENOENT') ? 'there is no such file.' : messageOf(error);
    throw new StageflagError(code, `Cannot read ${source}: ${reason}`, { cause: error });
  }
}
