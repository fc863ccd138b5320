import { hasCode, messageOf } from '#core';
import { checkSize, MAX_BYTES, refuse } from './refusal.ts';

/** Deflate grows a thousandfold at most, so one slice cannot unpack far past a limit. */
const SLICE = 16 * 1024;

/** Unpacks one file into memory, if the archive has it. */
export type Archive = (name: string, limit: number) => Buffer | undefined;

function unzipping<Value>(work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (hasCode(error, 'card_too_large')) throw error;
    return refuse(`the archive is cut off or damaged (${messageOf(error)}). Download it again.`);
  }
}

export async function openArchive(zip: Buffer): Promise<Archive> {
  const { Unzip, UnzipInflate, unzipSync } = await import('fflate');
  const sizes = new Map<string, number>();
  let total = 0;
  const list = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    sizes.set(name, originalSize);
    total += originalSize;
    checkSize('the unpacked archive', total, MAX_BYTES.unpacked);
    return false;
  };
  unzipping(() => unzipSync(zip, { filter: list }));

  // The directory may understate a size, so the bytes are counted again as they come out.
  function unpack(name: string, limit: number): Buffer {
    const pieces: Uint8Array[] = [];
    let [size, done] = [0, false];
    const reader = new Unzip((file) => {
      if (file.name !== name || done) return;
      file.ondata = (error, piece, final) => {
        if (error) throw error;
        size += piece.length;
        checkSize(`${name}, unpacked,`, size, limit);
        pieces.push(piece);
        done = final;
      };
      file.start();
    });
    reader.register(UnzipInflate);
    for (let at = 0; at < zip.length && !done; at += SLICE) {
      reader.push(zip.subarray(at, at + SLICE), at + SLICE >= zip.length);
    }
    if (size !== sizes.get(name)) refuse(`${name} has the wrong size`);
    return Buffer.concat(pieces);
  }

  return (name, limit) => (sizes.has(name) ? unzipping(() => unpack(name, limit)) : undefined);
}
