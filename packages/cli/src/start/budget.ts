import { type Budget, StageflagError } from '#core';
import { setting } from '../settings.ts';

/** The caps that were set. The engine has defaults for the rest. */
export function configuredBudget(): Partial<Budget> {
  const [perServer, total] = [
    readCap('STAGEFLAG_SERVER_CAP', '--server-cap'),
    readCap('STAGEFLAG_TOTAL_CAP', '--total-cap'),
  ];
  return { ...(perServer !== undefined && { perServer }), ...(total !== undefined && { total }) };
}

function readCap(variable: string, flag: string): number | undefined {
  const text = setting(variable);
  if (text === undefined) return undefined;
  if (text === 'none') return Number.POSITIVE_INFINITY;
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new StageflagError(
    'bad_setting',
    `${flag} (${variable}) is "${text}". Give dollars a day as a plain number, such as 2.50, or "none" for no cap.`,
  );
}
