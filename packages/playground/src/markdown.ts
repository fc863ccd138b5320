export type Mark = 'bold' | 'italic' | 'underline' | 'strike' | 'spoiler' | 'code' | 'link' | 'mention';

/** Text, or marked text. A link's address is only ever http or https. */
export type Inline = string | { mark: Mark; children: Inline[]; href?: string };

export type Block = { kind: 'line' | 'h1' | 'h2' | 'h3' | 'subtext' | 'quote' | 'item' | 'pre'; children: Inline[] };

type Names = Record<string, string>;
type Rule = [RegExp, (match: string[], names: Names) => Inline];

function wrap(mark: Mark): Rule[1] {
  return ([, inner = ''], names) => ({ mark, children: inlines(inner, names) });
}

const RULES: Rule[] = [
  [/\\([^\p{L}\p{N}\s])/uy, ([, sign = '']) => sign],
  [/(``?)([^`].*?)\1/sy, ([, , code = '']) => ({ mark: 'code', children: [code] })],
  [/<@!?(\d+)>/y, ([, id = ''], names) => ({ mark: 'mention', children: [`@${names[id] ?? 'unknown'}`] })],
  [/<a?(:\w+:)\d+>/y, ([, emoji = '']) => emoji],
  [/<t:(\d{1,12})(?::\w)?>/y, ([, seconds]) => new Date(Number(seconds) * 1000).toLocaleString()],
  [/\[([^\]\n]+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, ([, text = '', href]) => ({ mark: 'link', children: [text], href })],
  [/https?:\/\/[^\s<]*[^\s<>.,:;"')\]*]/y, ([href = '']) => ({ mark: 'link', children: [href], href })],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrap('bold')],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrap('underline')],
  [/\*(?=\S)((?:\\.|\*\*|[^\\*])+?)(?<=\S)\*(?!\*)/sy, wrap('italic')],
  [/(?<!\w)_((?:\\.|[^\\_])+?)_(?!\w)/sy, wrap('italic')],
  [/~~(.+?)~~/sy, wrap('strike')],
  [/\|\|(.+?)\|\|/sy, wrap('spoiler')],
];

function ruleAt(text: string, at: number, names: Names): [Inline, number] {
  for (const [pattern, make] of RULES) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return [make(match, names), match[0].length];
  }
  return [text.charAt(at), 1];
}

function inlines(text: string, names: Names): Inline[] {
  const found: Inline[] = [];
  for (let at = 0; at < text.length; ) {
    const [inline, length] = ruleAt(text, at, names);
    const joins = typeof inline === 'string' && typeof found.at(-1) === 'string';
    found.push(joins ? `${found.pop()}${inline}` : inline);
    at += length;
  }
  return found;
}

const LINE_STARTS: [RegExp, Block['kind']][] = [
  [/^# /, 'h1'],
  [/^## /, 'h2'],
  [/^### /, 'h3'],
  [/^-# /, 'subtext'],
  [/^(>|>>>) /, 'quote'],
  [/^ *[-*] /, 'item'],
];

/** Plain lines stay together, since emphasis may span them. */
function blocksOf(text: string): [Block['kind'], string][] {
  const blocks: [Block['kind'], string][] = [];
  for (const line of text.split('\n')) {
    const [start, kind] = LINE_STARTS.find(([pattern]) => pattern.test(line)) ?? [/^/, 'line'];
    const last = blocks.at(-1);
    if (kind === 'line' && last?.[0] === 'line') last[1] += `\n${line}`;
    else blocks.push([kind, line.replace(start, '')]);
  }
  return blocks;
}

/** Reads Discord's Markdown. HTML means nothing in it, and stays text. `names` gives mentioned users' names by id. */
export function parseMarkdown(text: string, names: Names): Block[] {
  return text.split(/\n?(?<!\\)```(?:\w*\n)?(.+?)\n?```\n?/s).flatMap((piece, index): Block[] => {
    if (index % 2 === 1) return [{ kind: 'pre', children: [piece] }];
    return piece ? blocksOf(piece).map(([kind, line]) => ({ kind, children: inlines(line, names) })) : [];
  });
}
