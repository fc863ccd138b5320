const PREFIX = 'stageflag';
const VERBS = [
  'press',
  'ask',
  'pill',
  'whisper',
  'allow',
  'deny',
  'details',
  'retry',
  'pressed',
  'triggered',
  'summary',
] as const;

/** `ask` opens a button's form. `pressed`, `triggered` and `summary` are forms coming back. */
export type Verb = (typeof VERBS)[number];

/** A subject is a part's name or an entry's id, so this is within Discord's 100 characters, and needs no memory. */
export function customId(verb: Verb, subject: string): string {
  return `${PREFIX}:${verb}:${subject}`;
}

/** Gives `undefined` for the host's own components. The subject may be forged. */
export function readCustomId(id: string): { verb: Verb; subject: string } | undefined {
  const [prefix, name, ...rest] = id.split(':');
  const verb = VERBS.find((known) => known === name);
  return prefix === PREFIX && verb ? { verb, subject: rest.join(':') } : undefined;
}
