// These scripts put no spaces between words, or join particles to them, so any place may be a word's edge.
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー`;
const JOINED = new RegExp(String.raw`^(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}]){2}$`, 'u');

export function fold(text: string): string {
  return text.normalize('NFC').toLowerCase();
}

/** Where `word` first stands as a whole word in `text`, or -1. Fold both first, to ignore case. */
export function findWord(text: string, word: string): number {
  const splitsWord = (edge: number): boolean => edge > 0 && JOINED.test(text.slice(edge - 1, edge + 1));
  for (let at = word ? text.indexOf(word) : -1; at !== -1; at = text.indexOf(word, at + 1)) {
    if (!splitsWord(at) && !splitsWord(at + word.length)) return at;
  }
  return -1;
}

/** An estimate that holds for any script: about four bytes of UTF-8 make a token. */
export function countTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

export function firstSentences(text: string, count: number): string {
  const sentences = [...new Intl.Segmenter('en', { granularity: 'sentence' }).segment(text)];
  const firstDropped = sentences.filter(({ segment }) => segment.trim())[count];
  return text.slice(0, firstDropped?.index).trim();
}
