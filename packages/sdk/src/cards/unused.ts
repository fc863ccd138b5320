const LISTED = 5;
const ITEM_LENGTH = 60;

/** Collects what a file holds that cannot be used. Items with the same reason share one sentence. */
export type Unused = { add(reason: string, item: string): undefined; sentences(): string[] };

/** A stranger's text may be on its way to a terminal, so control characters are blanked. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, ' ');
}

function shown(item: string): string {
  return oneLine(item.length > ITEM_LENGTH ? `${item.slice(0, ITEM_LENGTH)}…` : item);
}

export function collectUnused(): Unused {
  const reasons = new Map<string, Set<string>>();
  return {
    add: (reason: string, item: string): undefined =>
      void reasons.set(reason, (reasons.get(reason) ?? new Set<string>()).add(item)),
    sentences: (): string[] =>
      [...reasons].map(([reason, items]) => {
        const more = items.size > LISTED ? ` and ${items.size - LISTED} more` : '';
        return `${reason}: ${[...items].slice(0, LISTED).map(shown).join(', ')}${more}.`;
      }),
  };
}
