type Log = (details: Record<string, unknown>, message: string) => void;

/** Where stageflag reports. A pino logger fits as it is. Keys and players' text are never passed to it. */
export interface Logger {
  info: Log;
  warn: Log;
  error: Log;
}

function print(details: Record<string, unknown>, message: string): void {
  const { err, ...rest } = details;
  const where = Object.entries(rest).map(([key, value]) => `${key}=${String(value)}`);
  console.error(`stageflag: ${message}`, ...where, ...(err === undefined ? [] : [err]));
}

/** The default: warnings and errors go to standard error. */
export const consoleLogger: Logger = { info: () => {}, warn: print, error: print };
