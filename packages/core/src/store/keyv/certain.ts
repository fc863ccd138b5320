import type { Keyv } from 'keyv';
import type { Logger } from '../../logger.ts';

/** A stored value, or `undefined` for none. */
export type Text = string | undefined;

export interface Texts {
  get(keys: readonly string[]): Promise<Text[]>;
  /** Putting `undefined` removes the key. */
  put(key: string, text: Text): Promise<void>;
}

/** Always stored, so an answer that lacks it comes from a store that is hiding a failure. */
const WITNESS = 'stageflag/!witness';
/** Overrides a Keyv's default `ttl`. */
const NO_EXPIRY = 0;

/** Turns the failures that Keyv and its adapters swallow into rejections. */
export async function certainTexts(keyv: Keyv, logger: Logger): Promise<Texts> {
  const { store } = keyv;
  const loud = keyv.throwOnErrors && (store.throwOnErrors === true || store.constructor === Map);

  async function ask(keys: string[]): Promise<Text[]> {
    if (store.getMany) return keyv.getMany<string>(keys);
    // Keyv's own stand-in for getMany drops each key's error, and getRaw does not. Since the witness travels
    // apart from the keys here, it cannot vouch for them: a miss is believed when it happens twice.
    const one = async (key: string): Promise<Text> => (await keyv.getRaw<string>(key))?.value;
    return Promise.all(keys.map(async (key) => (await one(key)) ?? one(key)));
  }

  async function witnessed(keys: readonly string[]): Promise<Text[] | undefined> {
    const [witness, ...texts] = await ask([WITNESS, ...keys]);
    return witness === undefined ? undefined : texts;
  }

  async function set(key: string, text: string): Promise<void> {
    if ((await keyv.set(key, text, NO_EXPIRY)) === false) throw new Error('it refused a write');
  }

  /** A store that is new or was emptied can be given a witness. One that is down cannot. */
  async function witnessedAfresh(keys: readonly string[]): Promise<Text[]> {
    await set(WITNESS, 'present');
    const texts = await witnessed(keys);
    if (!texts) throw new Error('it does not give back what is written to it');
    return texts;
  }

  async function get(keys: readonly string[]): Promise<Text[]> {
    const texts = await witnessed(keys);
    if (texts) return texts;
    const again = await witnessedAfresh(keys);
    logger.warn({}, 'The store was away for a moment, or has lost data. Check that it persists and evicts nothing.');
    return again;
  }

  async function put(key: string, text: Text): Promise<void> {
    await (text === undefined ? keyv.delete(key) : set(key, text));
    if (!loud && (await get([key]))[0] !== text) throw new Error('it dropped a write');
  }

  if (!(await witnessed([]))) await witnessedAfresh([]);
  return { get, put };
}
