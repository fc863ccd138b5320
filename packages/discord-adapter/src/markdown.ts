import { clip, oneLine } from './text.ts';

/** Someone's words as part of a line of ours: they start no new line and no formatting. */
export function literal(text: string, length = 200): string {
  const escaped = oneLine(text, length).replace(/[\\*_~`|[\]<]|^[>#-]/g, '\\$&');
  return clip(escaped, length);
}

/** Small grey text. */
export function quiet(text: string): string {
  return text.trim().replace(/^[^\S\n]*(?=\S)/gm, '-# ');
}
