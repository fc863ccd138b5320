/** An `error` holds whatever the scenario's code does. A `warning` is likely a mistake, but may be meant. */
export type Finding = {
  severity: 'error' | 'warning';
  code: string;
  /** Missing if the finding is about a flag, a listener or a layer. */
  part?: string;
  message: string;
};

const LISTED = 6;

export function quoted(names: readonly string[]): string {
  const listed = names.slice(0, LISTED).map((name) => `"${name}"`);
  return listed.join(', ') + (names.length > LISTED ? ` and ${names.length - LISTED} more` : '');
}
