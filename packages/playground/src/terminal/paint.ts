import { styleText } from 'node:util';
import { type Block, type Inline, type Mark, parseMarkdown } from '../markdown.ts';

type Style = Parameters<typeof styleText>[0];

const MARKS: Record<Mark, Style> = {
  bold: 'bold',
  italic: 'italic',
  underline: 'underline',
  strike: 'strikethrough',
  spoiler: 'inverse',
  code: 'cyan',
  link: 'underline',
  mention: 'blue',
};

const LEADS: Partial<Record<Block['kind'], string>> = { quote: '> ', item: '• ' };

function hasColours(): boolean {
  return process.stdout.isTTY === true && process.stdout.hasColors();
}

export function paint(style: Style, text: string): string {
  return hasColours() ? styleText(style, text) : text;
}

/** Drops control characters, with which a player's or a model's text could command the terminal. */
export function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '');
}

function paintInline(inline: Inline): string {
  if (typeof inline === 'string') return inline;
  const text = inline.children.map(paintInline).join('');
  // In roleplay, italics tell deeds from speech, so they must show without colours too.
  return inline.mark === 'italic' && !hasColours() ? `*${text}*` : paint(MARKS[inline.mark], text);
}

export function paintMarkdown(text: string, names: Record<string, string>): string {
  const lines = parseMarkdown(text, names).map(({ kind, children }) => {
    const line = (LEADS[kind] ?? '') + children.map(paintInline).join('');
    return kind === 'subtext' ? paint('dim', line) : line;
  });
  return lines.join('\n');
}
