import type { Part } from '#core';
import type { Survey } from './survey.ts';
import { flagsReadBy } from './unused.ts';

/** Mermaid source. Nodes have numbers for ids, since a name such as `end` is a keyword there. */
export function graphOf({ scenario, parts, runs, listeners }: Survey, live: Part[]): string {
  const nodes = new Map<string, string>();
  function node(shape: string): string {
    if (!nodes.has(shape)) nodes.set(shape, `n${nodes.size}`);
    return nodes.get(shape) ?? '';
  }
  const kinds = new Map(parts.map(({ name, kind }) => [name, kind]));
  const partNode = (name: string): string => node(`["${kinds.get(name) ?? 'part'}: ${name}"]`);
  const flagNode = (name: string): string => node(`(["${name}"])`);
  const known = (change: string): boolean => scenario.names.flags.has(change.replace(/^!/, ''));
  const changing = (from: string, changes: string[]): string[] =>
    changes
      .filter(known)
      .map(
        (change) => `${from} -->|${change.startsWith('!') ? 'unsets' : 'sets'}| ${flagNode(change.replace(/^!/, ''))}`,
      );

  const edges = parts
    .filter((part) => !part.lore || flagsReadBy(part).length > 0)
    .flatMap((part) => {
      const self = partNode(part.name);
      const heard = listeners.filter(({ event }) => event === `action:${part.name}`).map(({ code }) => code);
      const byCode = [runs.get(part.name), ...heard].flatMap((code) => code?.changes ?? []);
      return [
        ...flagsReadBy(part).map((name) => `${flagNode(name)} -.->|when| ${self}`),
        ...changing(self, [...part.setFlags, ...byCode]),
        ...part.trigger.map((name) => `${self} ==>|triggers| ${partNode(name)}`),
        ...part.activates.map((name) => `${self} ==>|activates| ${partNode(name)}`),
        ...(live.includes(part) ? [] : [`style ${self} stroke:#c33,stroke-dasharray:4`]),
      ];
    });
  for (const [name, { settable }] of scenario.names.flags) if (settable && !name.startsWith('_')) flagNode(name);
  return ['flowchart LR', ...[...nodes].map(([shape, id]) => id + shape), ...new Set(edges)].join('\n  ');
}
