import { messageOf } from '#core';
import { type Fields, fieldsOf } from './fields.ts';
import type { CardFile } from './file.ts';
import { barePicture } from './picture.ts';
import { checkSize, MAX_BYTES, refuse } from './refusal.ts';
import type { Unused } from './unused.ts';

/** The format's own spelling has one "d" in the middle. */
const EMBEDDED = /^embedd?ed:\/\//;

function mainIcon(card: Fields, unused: Unused): string {
  const assets = [card.raw('assets') ?? []].flat().map((asset) => fieldsOf([asset], unused));
  const icons = assets.filter((asset) => asset.text('type') === 'icon');
  const main = icons.find((icon) => icon.text('name') === 'main') ?? icons[0];
  for (const asset of assets) {
    if (asset !== main) unused.add('Assets other than the main icon are ignored', asset.text('name', 'type'));
  }
  return main?.text('uri') || card.text('avatar');
}

function iconBytes(uri: string, { archive }: CardFile, unused: Unused): Buffer | undefined {
  if (/^https?:/i.test(uri)) return unused.add('URLs are not fetched', uri);
  if (uri.startsWith('data:')) return Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64');
  if (!EMBEDDED.test(uri)) return undefined;
  return archive?.(uri.replace(EMBEDDED, ''), MAX_BYTES.picture) ?? refuse('it is missing from the file.');
}

/** The card's picture as a `data:` URI. A picture that cannot be used is reported, and the card still loads. */
export function readAvatar(card: Fields, file: CardFile, unused: Unused): string | undefined {
  try {
    const uri = mainIcon(card, unused);
    const source = file.png ?? iconBytes(uri, file, unused);
    if (!source) return undefined;
    const { format, bytes } = barePicture(source);
    checkSize('it', bytes.length, MAX_BYTES.picture);
    return `data:image/${format};base64,${bytes.toString('base64')}`;
  } catch (error) {
    return unused.add('The picture is left out', messageOf(error).replace(/\.$/, ''));
  }
}
