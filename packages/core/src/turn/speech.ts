import { readLabel, type Voices, voices } from './label.ts';

const REASONING = ['think', 'thinking', 'reasoning'];
const OPENERS = REASONING.map((name) => `<${name}>`);
const CLOSERS = REASONING.map((name) => `</${name}>`);
/** How a player's line starts in the prompt, which a model may imitate. */
const FORGERY = '<player ';
const TAGS = [...OPENERS, ...CLOSERS, FORGERY];
const CLOSER = new RegExp(CLOSERS.join('|'), 'i');
const LONGEST_TAG = Math.max(...TAGS.map((tag) => tag.length));

/**
 * Cleans a reply as it streams, to the same result however it is cut into deltas. The speaker's own name prefix and
 * leaked reasoning go, and a line that starts with another's name and a colon ends it.
 */
export class Speech {
  /** All that has been let through since the last restart. */
  text = '';
  /** Another speaker's line began, so the reply is over, unless that line turns out to have been reasoning. */
  stopped = false;
  readonly #voices: Voices;
  /** Not read yet. */
  #pending = '';
  /** White space that waits for more text. */
  #space = '';
  /** The end of `text` that the caller has not been given. */
  #fresh = '';
  #restarted = false;
  #mode: 'lineStart' | 'line' | 'reasoning' = 'lineStart';

  constructor(own: readonly string[], others: readonly string[]) {
    this.#voices = voices(own, others);
  }

  /** Returns the text that may be shown now. With `restarted`, all that came before was reasoning. */
  push(delta: string, last = false): { text: string; restarted: boolean } {
    this.#pending += delta;
    while (this.#pending && this.#step(last));
    const shown = { text: this.#fresh, restarted: this.#restarted };
    this.#fresh = '';
    this.#restarted = false;
    return shown;
  }

  /** Returns false when it needs more text to decide. */
  #step(last: boolean): boolean {
    if (this.stopped || this.#mode === 'reasoning') return this.#skipReasoning();
    if (this.#mode === 'lineStart') return this.#readLabel(last);
    if (this.#pending.startsWith('<')) return this.#readTag(last);
    const end = this.#pending.search(/[<\n]/);
    const endsLine = this.#pending[end] === '\n';
    this.#say(end === -1 ? this.#pending.length : end + Number(endsLine));
    if (endsLine) this.#mode = 'lineStart';
    return true;
  }

  /** White space is held until more text follows, so a reply never starts or ends with it. */
  #say(length: number): void {
    const piece = this.#take(length);
    const solid = piece.trimEnd();
    const said = this.text ? this.#space + solid : solid.trimStart();
    if (solid) {
      this.text += said;
      this.#fresh += said;
      this.#space = '';
    }
    this.#space += piece.slice(solid.length);
  }

  #take(length: number): string {
    const piece = this.#pending.slice(0, length);
    this.#pending = this.#pending.slice(length);
    return piece;
  }

  #skipReasoning(): boolean {
    const closer = CLOSER.exec(this.#pending);
    this.#take(closer ? closer.index + closer[0].length : Math.max(0, this.#pending.length - LONGEST_TAG));
    if (closer && this.stopped) this.#restart();
    if (closer) this.#mode = 'lineStart';
    return closer !== null;
  }

  #readTag(last: boolean): boolean {
    const start = this.#pending.slice(0, LONGEST_TAG).toLowerCase();
    const tag = TAGS.find((known) => start.startsWith(known));
    if (!tag && !last && TAGS.some((known) => known.startsWith(start))) return false;
    if (!tag) this.#say(1);
    else if (tag === FORGERY) this.stopped = true;
    else if (OPENERS.includes(this.#take(tag.length).toLowerCase())) this.#mode = 'reasoning';
    else this.#restart();
    return true;
  }

  /** A closing tag with no opening one: all before it was reasoning. */
  #restart(): void {
    this.#restarted ||= this.text !== this.#fresh;
    this.text = this.#fresh = this.#space = '';
    this.stopped = false;
    this.#mode = 'lineStart';
  }

  #readLabel(last: boolean): boolean {
    const label = readLabel(this.#pending, this.#voices, last);
    if (label.of === 'speaker') this.#pending = label.rest;
    if (label.of === 'another') this.stopped = true;
    if (label.of === 'nobody') this.#mode = 'line';
    return label.of !== 'undecided';
  }
}
