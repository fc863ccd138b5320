/** Tests by name, since a scenario may have been loaded with another copy of the library. */
export function isDeliberate(error: unknown): error is Error & { code: string } {
  return error instanceof Error && ['StageflagError', 'ScenarioError'].includes(error.name);
}

/** Prints an error and gives the exit code. Only a fault that nobody foresaw shows its stack. */
export function reportFailure(error: unknown): number {
  if (error instanceof Error && error.message.startsWith("Cannot find package 'discord.js'")) {
    console.error('stageflag: This command needs discord.js, which is not installed. Run: npm install discord.js@14');
  } else console.error('stageflag:', isDeliberate(error) ? error.message : error);
  return 1;
}

/** Node would end the process, and every scene with it, for one `await` that is missing from a handler. */
export function outliveRejections(): void {
  process.on('unhandledRejection', (error) =>
    console.error('stageflag: A promise failed, and nothing was waiting for it. Is an await missing?', error),
  );
}
