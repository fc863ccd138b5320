/** Tests by name, since a scenario may have been loaded with another copy of the library. */
export function isDeliberate(error: unknown): error is Error & { code: string } {
  return error instanceof Error && ['StageflagError', 'ScenarioError'].includes(error.name);
}

/** Prints an error and gives the exit code. Only a fault that nobody foresaw shows its stack. */
export function reportFailure(error: unknown): number {
  console.error('stageflag:', isDeliberate(error) ? error.message : error);
  return 1;
}
