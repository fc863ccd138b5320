import {
  claude,
  hasCode,
  type Layer,
  type Model,
  type ModelRequest,
  type Picks,
  type Prompt,
  type Scenario,
  type Usage,
} from '#core';
import { loadScenario } from '../load.ts';
import { modelOptions } from '../model.ts';
import { badCases, type Case, loadCases } from './cases.ts';
import { describe, type Report, showProgress } from './report.ts';
import { type Judged, judgeCase, scoreLayers } from './score.ts';
import { stage } from './stage.ts';
import { vet } from './vet.ts';

const AT_ONCE = 4;

/** `stageflag eval`. The exit code is 1 if a layer is under the threshold. */
export async function evalCommand(
  path: string,
  casesPath: string,
  { threshold, json }: { threshold: number; json?: boolean },
): Promise<void> {
  const scenario = await loadScenario(path);
  const cases = await loadCases(casesPath);
  const mistakes: string[] = [];
  for (const test of cases) mistakes.push(...(await vet(scenario, test)).map((text) => `${test.name}: ${text}`));
  if (mistakes.length > 0) throw badCases(casesPath, mistakes);

  const spent: Usage[] = [];
  const model = claude(modelOptions());
  const judged = await runAll(cases, (test) => measure(scenario, test, model, spent));
  const layers = scoreLayers(scenario.names.layers, judged);
  const report: Report = {
    ok: layers.every(({ accuracy }) => accuracy >= threshold),
    threshold,
    layers,
    failures: judged.filter(({ verdict }) => verdict !== 'right'),
    requests: spent.length,
    dollars: spent.reduce((sum, { dollars }) => sum + dollars, 0),
  };
  console.log(json ? JSON.stringify(report, null, 2) : describe(report));
  if (!report.ok) process.exitCode = 1;
}

async function runAll(cases: Case[], run: (test: Case) => Promise<Judged[]>): Promise<Judged[]> {
  const results: Judged[][] = [];
  const waiting = cases.entries();
  let done = 0;
  async function work(): Promise<void> {
    for (const [index, test] of waiting) {
      results[index] = await run(test);
      showProgress(++done, cases.length);
    }
  }
  showProgress(0, cases.length);
  await Promise.all(Array.from({ length: AT_ONCE }, work)).finally(() => showProgress(1, 1));
  return results.flat();
}

/** In play a failed inference counts as none. Here that would pass for an answer, so it ends the run. */
async function measure(scenario: Scenario, test: Case, model: Model, spent: Usage[]): Promise<Judged[]> {
  let failure: unknown;
  async function judge(prompt: Prompt, layers: Layer[], { signal }: ModelRequest): Promise<Picks> {
    try {
      return await model.pick(prompt, layers, { signal, spend: (usage: Usage) => spent.push(usage) });
    } catch (error) {
      if (!hasCode(error, 'model_refused')) failure = error;
      throw error;
    }
  }
  const steps = await stage(scenario, test, judge);
  if (failure) throw failure;
  return judgeCase(test, steps);
}
