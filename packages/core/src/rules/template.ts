import { syntaxError } from './syntax.ts';

export type Placeholder = { name: string; column: number };
export type Template = (string | Placeholder)[];

export function parseTemplate(source: string): Template {
  const template: Template = [];
  let from = 0;
  for (let open = source.indexOf('{{'); open !== -1; open = source.indexOf('{{', from)) {
    const close = source.indexOf('}}', open + 2);
    if (close === -1) throw syntaxError(open + 1, 'this "{{" is never closed with "}}".');
    template.push(source.slice(from, open), { name: source.slice(open + 2, close).trim(), column: open + 1 });
    from = close + 2;
  }
  return [...template, source.slice(from)];
}

export function placeholdersOf(template: Template): Placeholder[] {
  return template.filter((piece) => typeof piece !== 'string');
}

/** A value as it reads in a sentence. */
export function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join(', ');
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
}

/** Substitutes once: what a value holds is never read as a template. */
export function fillTemplate(template: Template, lookup: (name: string) => unknown): string {
  return template.map((piece) => (typeof piece === 'string' ? piece : asText(lookup(piece.name)))).join('');
}
