import { check, type Finding, type Report } from '#check';
import type { Problem, Scenario } from '#core';
import { discordProblems } from '#discord-adapter';
import { isDeliberate } from './failure.ts';
import { readScenario } from './load.ts';

/** A scenario that did not load has only findings. */
type Checked = Pick<Report, 'findings'> & Partial<Report>;

/** `stageflag check`. The exit code is 1 if there are errors. */
export async function checkCommand(path: string, { json, graph }: { json?: boolean; graph?: boolean }): Promise<void> {
  const { graph: mermaid, ...report } = await examine(path);
  const ok = report.findings.every(({ severity }) => severity !== 'error');
  if (json) console.log(JSON.stringify({ ok, ...report }, null, 2));
  else if (!graph) console.log(describe(report));
  else {
    // Standard output holds the drawing alone, so that it can go straight into a file.
    if (mermaid) console.log(mermaid);
    if (report.findings.length > 0) console.error(describe(report));
  }
  if (!ok) process.exitCode = 1;
}

async function examine(path: string): Promise<Checked> {
  try {
    const { scenario, unused } = await readScenario(path);
    const report = checkAll(scenario);
    const notes = unused.map((message): Finding => ({ severity: 'warning', code: 'card_unused', message }));
    return { ...report, findings: [...report.findings, ...notes] };
  } catch (error) {
    if (!isDeliberate(error)) throw error;
    const { problems } = (error.cause ?? error) as { problems?: Problem[] };
    return { findings: problems?.map(asError) ?? [{ severity: 'error', code: error.code, message: error.message }] };
  }
}

function checkAll(scenario: Scenario): Report {
  const report = check(scenario);
  return { ...report, findings: [...discordProblems([scenario]).map(asError), ...report.findings] };
}

/** Prints the first finding, for an author who plays without checking. A flag that is not used yet is normal in a draft. */
export function printFirstFinding(scenario: Scenario): void {
  const [first, ...rest] = checkAll(scenario).findings.filter(({ code }) => !code.startsWith('flag_never'));
  if (first) console.error(lineOf(first) + (rest.length > 0 ? `\n"stageflag check" lists the others.` : ''));
}

function lineOf({ severity, code, part, message }: Finding): string {
  return `${severity.padEnd(7)} ${part ? `${part}: ` : ''}${message} [${code}]`;
}

function asError({ code, where, message }: Problem): Finding {
  return { severity: 'error', code, part: where, message };
}

function describe({ findings, modelCalls, bounded }: Checked): string {
  const lines = findings.map(lineOf);
  if (lines.length > 0) lines.push('');
  if (bounded) lines.push(bounded);
  if (modelCalls) {
    const { most, ...kinds } = modelCalls;
    const shares = Object.entries(kinds).map(([kind, calls]) => `${calls} ${kind}`);
    lines.push(`A turn makes at most ${most} model calls (${shares.join(', ')}).`);
  }
  const counts = ['error', 'warning'].map((kind) => {
    const count = findings.filter(({ severity }) => severity === kind).length;
    return `${count} ${kind}${count === 1 ? '' : 's'}`;
  });
  return [...lines, `${counts.join(', ')}.`].join('\n');
}
