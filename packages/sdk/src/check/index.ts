export { check, type Report } from './check.ts';
export type { Finding } from './finding.ts';
