import { StageflagError } from '../errors.ts';

/** A mistake at one place in a condition or a template. Columns count from 1. */
export function syntaxError(column: number, message: string): StageflagError {
  return new StageflagError('bad_syntax', `column ${column}: ${message}`);
}
