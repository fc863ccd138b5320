import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { afterAll } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'stageflag-cards-'));
afterAll(() => rmSync(folder, { recursive: true }));
let count = 0;

export function bytesOf(content) {
  return Buffer.from(typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content));
}

/** Saves bytes, text or JSON. The default name has no extension, so only the content tells the format. */
export function saved(content, name = `file-${count++}`) {
  writeFileSync(join(folder, name), bytesOf(content));
  return join(folder, name);
}

function chunk(type, data) {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

/** One grey pixel, with a text chunk for each keyword. */
export function png(cards = {}) {
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.from('00000001000000010800000000', 'hex')),
    chunk('IDAT', deflateSync(Buffer.from([0, 128]))),
    ...Object.entries(cards).map(([key, card]) =>
      chunk('tEXt', bytesOf(`${key}\0${bytesOf(card).toString('base64')}`)),
    ),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

export function charx(files) {
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, file]) => [name, bytesOf(file)])), { level: 1 }),
  );
}

export const v2 = (data) => ({ spec: 'chara_card_v2', spec_version: '2.0', data: { name: 'Wren', ...data } });
export const v3 = (data) => ({ ...v2(data), spec: 'chara_card_v3', spec_version: '3.0' });
