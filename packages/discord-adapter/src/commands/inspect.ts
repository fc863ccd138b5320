import { type Chat, type Entry, explain, type TraceStep, visibleTo } from '#core';
import { literal } from '../markdown.ts';

function names(list: string[]): string {
  return list.map((name) => `\`${name}\``).join(', ') || 'none';
}

function given(args: object = {}): string {
  return Object.keys(args).length > 0 ? ` ${literal(JSON.stringify(args), 300)}` : '';
}

function describeStep(step: TraceStep): string[] {
  switch (step.type) {
    case 'offer':
      if (step.offered.length + step.withheld.length === 0) return [];
      return [
        `**Offered** (${step.of}, ${step.timing}): ${names(step.offered)}`,
        ...step.withheld.map(([name, why]) => `-# Not \`${name}\`: ${literal(explain(why))}`),
      ];
    case 'request':
      return [
        `-# Asked the model (${step.kind}${step.role ? `, ${literal(step.role)}` : ''}): ${Math.round(step.ms)} ms`,
      ];
    case 'pick': {
      const rejected = step.rejected ? `, rejected: ${literal(step.rejected)}` : '';
      return [
        `**Picked** in \`${step.layer}\`: ${step.action ? literal(step.action) : 'none'}${given(step.arguments)}${rejected}`,
      ];
    }
    case 'firing': {
      const how = [step.listener && 'listener', step.source, step.status !== 'ok' && step.status]
        .filter(Boolean)
        .join(', ');
      const what = [...step.changes, ...(step.reason ? [step.reason] : [])].map((change) => literal(change, 300));
      return [`**Fired** \`${step.name}\` (${how})${what.length > 0 ? `: ${what.join(', ')}` : ''}`];
    }
    case 'problem':
      return [`⚠️ ${literal(step.message, 500)}`];
  }
}

function describeUnseen(entry: Entry): string[] {
  const text = literal(entry.text, 500);
  if (entry.kind === 'call')
    return [`**Hidden call** \`${entry.name}\`${given(entry.arguments)} (${entry.status}): ${text}`];
  if (entry.kind === 'secret') return [`**Secret**${entry.to ? ` for ${literal(entry.to)}` : ''}: ${text}`];
  return entry.kind === 'appTrigger' ? [`**App trigger** ${text}${given(entry.arguments)}`] : [];
}

/** For game masters only. */
export function describeTurn({ turn, steps, entries }: Awaited<ReturnType<Chat['inspect']>>): string {
  const lines = [
    ...steps.flatMap(describeStep),
    ...entries.filter((entry) => !visibleTo(entry, 'everyone')).flatMap(describeUnseen),
  ];
  return [
    `### Turn ${turn}`,
    ...(lines.length > 0 ? lines : ['Nothing is on record for it. Undo and erasure clear the record.']),
  ].join('\n');
}
