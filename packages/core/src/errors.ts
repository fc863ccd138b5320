/** Every error that stageflag throws on purpose. Branch on `code`; the message says how to mend it. */
export class StageflagError extends Error {
  override name = 'StageflagError';
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Tests by shape, since a scenario may have been loaded with another copy of the library. */
export function hasCode(error: unknown, ...codes: string[]): error is StageflagError {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
