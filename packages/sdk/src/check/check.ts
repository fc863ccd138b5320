import { DEFAULT_LIMITS, type Limits, type Scenario } from '#core';
import { checkSchemas, type ModelCalls, mostModelCalls } from './calls.ts';
import { type Finding, quoted } from './finding.ts';
import { graphOf } from './graph.ts';
import { checkLoops } from './loops.ts';
import { checkOffers } from './offers.ts';
import { checkSlips } from './slips.ts';
import { surveyOf } from './survey.ts';
import { checkFlags, checkListeners, checkManualParts } from './unused.ts';

export type Report = {
  /** Errors first. */
  findings: Finding[];
  modelCalls: ModelCalls;
  /** Says what is unsettled, if the search was cut short. The findings hold all the same. */
  bounded?: string;
  /** The flags and parts as a Mermaid flowchart. */
  graph: string;
};

/** Finds mistakes in a scenario without a model. It runs each script's top level and derived sets, and no other code. */
export function check(scenario: Scenario, limits: Partial<Limits> = {}): Report {
  const survey = surveyOf(scenario, { ...DEFAULT_LIMITS, ...limits });
  const offers = checkOffers(survey);
  const loops = checkLoops(survey, offers);
  const findings = [
    ...(survey.failure ? [survey.failure] : []),
    ...survey.misderived,
    ...checkSlips(survey),
    ...offers.findings,
    ...loops.findings,
    ...checkListeners(survey),
    ...checkManualParts(survey, offers.live),
    ...checkFlags(survey),
    ...checkSchemas(survey),
  ];
  const unsettled = [...new Set([...offers.unsettled, ...loops.unsettled])];
  return {
    findings: findings.toSorted((a, b) => a.severity.localeCompare(b.severity)),
    modelCalls: mostModelCalls(survey),
    ...(unsettled.length > 0 && {
      bounded: `There were too many flag states to try them all, so a mistake in ${quoted(unsettled)} may have been missed.`,
    }),
    graph: graphOf(survey, offers.live),
  };
}
