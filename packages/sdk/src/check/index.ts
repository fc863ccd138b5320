export { cardScenario } from '../cards/card.ts';
export { rehearse } from '../testing/rehearse.ts';
export { call } from '../testing/scripted-model.ts';
export { check, type Report } from './check.ts';
export type { Finding } from './finding.ts';
