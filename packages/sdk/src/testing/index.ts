export { type Case, defineCases } from './cases.ts';
