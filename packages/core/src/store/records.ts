/**
 * JSON records by key: all that the engine asks of a store. `undefined` means that the key is certainly absent.
 * Anything less certain, such as a swallowed failure or a call that hangs, rejects with the code `store_failed`.
 */
export interface Records {
  read<Value>(key: string): Promise<Value | undefined>;
  readMany<Value>(keys: readonly string[]): Promise<(Value | undefined)[]>;
  /** Atomic for one key. After a rejection the write may or may not have landed. */
  write(key: string, value: unknown): Promise<void>;
  /** Like `write`, but it never lands unless all that `first` writes has. `first` must begin its writes at once. */
  writeAfter(first: () => Promise<unknown>, key: string, value: unknown): Promise<void>;
  remove(keys: readonly string[]): Promise<void>;
  /** Gives up this process's claim on the store. */
  close(): Promise<void>;
}

/** Which of several processes this is. Each owns its own servers' chats. */
export type Shard = { id: number; count: number };
