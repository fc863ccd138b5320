import { type ProbeFinding, probeClaude } from '#core';
import { modelOptions } from '../model.ts';
import { examineDiscord } from './discord.ts';
import { examineStore } from './store.ts';

const NAME_WIDTH = 23;

/** `stageflag doctor`. It goes on past a failure, and the exit code is 1 if there was one. */
export async function doctor(): Promise<void> {
  const { findings, invite } = await examineDiscord();
  const failures =
    print(findings) + print([await examineStore()]) + print(await probeClaude(modelOptions(), { thorough: true }));
  if (invite) console.log(`\nInvite link: ${invite}`);
  console.log(failures > 0 ? `\n${failures} to mend.` : '\nAll is well.');
  if (failures > 0) process.exitCode = 1;
}

/** Gives the number of failures. */
function print(findings: ProbeFinding[]): number {
  for (const { name, ok, detail, remedy } of findings) {
    console.log(`${ok ? 'ok  ' : 'FAIL'}  ${name.padEnd(NAME_WIDTH)}  ${remedy ? `${detail} ${remedy}` : detail}`);
  }
  return findings.filter(({ ok }) => !ok).length;
}
