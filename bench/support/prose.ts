const WORDS =
  `the a rain door lantern stranger coin ledger river whispers slowly across table and but she he they you never always
  remembers owes cellar smoke winter road north map knife letter seal laughs leans pours watches promise debt morning
  under beside with from old quiet bitter warm broken honest`.split(/\s+/);

/** Sentences of about `length` characters, the same for the same seed. */
export function prose(length: number, seed: number): string {
  let state = (seed + 1) * 48271;
  let text = '';
  for (let count = 1; text.length < length; count++) {
    state = (state * 48271) % 2147483647;
    text += `${WORDS[state % WORDS.length]}${count % 12 === 0 ? '.' : ''} `;
  }
  return `${text.slice(0, length - 1).trimEnd()}.`;
}
