import { crc32 } from 'node:zlib';
import { refuse } from './refusal.ts';

const SIGNATURES = {
  png: /^\x89PNG/,
  jpeg: /^\xff\xd8\xff/,
  gif: /^GIF8/,
  webp: /^RIFF.{4}WEBP/s,
};
const PNG_HEADER = 8;
const MAX_CHUNKS = 100_000;
/** The chunks that draw the picture. Any other may hold the card, with its secrets. */
const DRAWN = new Set('IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP acTL fcTL fdAT'.split(' '));

/** `whole` is the chunk as the file has it: length, type, data and checksum. */
type Chunk = { type: string; data: Buffer; whole: Buffer };

export function pictureFormat(bytes: Buffer): string | undefined {
  const start = bytes.toString('latin1', 0, 12);
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
}

// Chunks are views of the file, so a false length costs nothing and the picture needs no encoding again.
function chunksOf(png: Buffer): Chunk[] {
  const chunks: Chunk[] = [];
  for (let at = PNG_HEADER; chunks.at(-1)?.type !== 'IEND'; ) {
    const end = at + 12 + (at + 4 <= png.length ? png.readUInt32BE(at) : 0);
    if (end > png.length) refuse('the PNG is cut off. Download it again.');
    if (chunks.length === MAX_CHUNKS) refuse(`the PNG has more than ${MAX_CHUNKS} chunks.`);
    const whole = png.subarray(at, end);
    if (crc32(whole.subarray(4, -4)) !== png.readUInt32BE(end - 4)) refuse('the PNG is damaged. Download it again.');
    chunks.push({ type: whole.toString('latin1', 4, 8), data: whole.subarray(8, -4), whole });
    at = end;
  }
  return chunks;
}

/** The bytes of the card's JSON. */
export function cardInPng(png: Buffer): Buffer {
  const texts = chunksOf(png).filter(({ type }) => type === 'tEXt');
  for (const keyword of ['ccv3\0', 'chara\0']) {
    const found = texts.find(({ data }) => data.toString('latin1', 0, keyword.length).toLowerCase() === keyword);
    if (found) return Buffer.from(found.data.toString('latin1', keyword.length), 'base64');
  }
  return refuse('this picture has no card in it. Chat apps and image editors strip cards, so get the original file.');
}

function drawnOnly(png: Buffer): Buffer {
  const drawn = chunksOf(png).filter(({ type }) => DRAWN.has(type));
  return Buffer.concat([png.subarray(0, PNG_HEADER), ...drawn.map(({ whole }) => whole)]);
}

/** The picture alone, without a card that it may carry. */
export function barePicture(bytes: Buffer): { format: string; bytes: Buffer } {
  const format = pictureFormat(bytes) ?? refuse('it is no PNG, JPEG, GIF or WebP.');
  return { format, bytes: format === 'png' ? drawnOnly(bytes) : bytes };
}
