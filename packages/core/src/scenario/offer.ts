/** Why a part is not offered. `needs` is the condition, role, style or unlocking part that it waits for. */
export type Withheld = {
  offered: false;
  reason:
    | 'unknown'
    | 'ended'
    | 'disabled'
    | 'styles'
    | 'locked'
    | 'role'
    | 'once'
    | 'when'
    | 'enabledWhen'
    | 'after'
    | 'match'
    | 'keys';
  needs?: string;
};

export type Offer = { offered: true } | Withheld;

/** The reason in full, for authors and game masters. It starts with the name of the field that says no. */
export function explain({ reason, needs }: Withheld): string {
  const sentences: Record<Withheld['reason'], string> = {
    unknown: `there is no such part. ${needs ?? ''}`.trim(),
    ended: 'the chat has ended',
    disabled: 'it is switched off',
    styles: `it needs the style ${needs}`,
    locked: `it waits for ${needs} to activate it`,
    role: `it needs the role ${needs}`,
    once: 'it has already fired',
    when: `${needs} does not hold`,
    enabledWhen: `${needs} does not hold`,
    after: `it waits for ${needs}`,
    match: `the message does not match ${needs}`,
    keys: `no recent message has ${needs}`,
  };
  return `${reason}: ${sentences[reason]}`;
}

/** The reason without the scenario's workings, for players and models. */
export function excuse({ reason }: Withheld): string {
  if (reason === 'ended') return 'This scene has ended.';
  return reason === 'once' ? 'That has already been done.' : 'That is not available right now.';
}
