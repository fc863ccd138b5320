import type { Prompt } from '#core';

/** The player's message that a request is about. Its text is empty once it is answered and something else has happened. */
export type Cue = {
  text: string;
  player: string;
  /** Whether a character has spoken since. */
  answered: boolean;
  /** All who have spoken as players. */
  players: string[];
};

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', quot: '"' };

/** Each `<tag name="…">text</tag>` of a prompt, unescaped. */
export function tagged(tag: string, text: string): { name: string; text: string }[] {
  const plain = (escaped = ''): string => escaped.replace(/&(\w+);/g, (whole, entity) => ENTITIES[entity] ?? whole);
  const pattern = new RegExp(`<${tag} name="([^"]*)"[^>]*>(.*?)</${tag}>`, 'gs');
  return [...text.matchAll(pattern)].map(([, name, inner]) => ({ name: plain(name), text: plain(inner) }));
}

export function cueOf({ history }: Prompt): Cue {
  const all = history.map(({ text }) => text).join('\n');
  const said = tagged('player', all);
  const players = [...new Set(said.map(({ name }) => name))];
  const since = history.slice(history.findLastIndex(({ text }) => text.startsWith('<player ')) + 1);
  const answer = since.findIndex(({ from, text }) => from === 'character' || text.startsWith('<character '));
  const isNews = ({ text }: { text: string }): boolean =>
    text.startsWith('<event>') || players.some((name) => text.includes(` by="${name}"`));
  const stale = answer >= 0 && since.slice(answer).some(isNews);
  return {
    text: stale ? '' : (said.at(-1)?.text ?? ''),
    player: said.at(-1)?.name ?? '',
    answered: answer >= 0,
    players,
  };
}
