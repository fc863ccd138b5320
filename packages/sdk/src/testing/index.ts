export { type Case, defineCases } from './cases.ts';
export { rehearse } from './rehearse.ts';
export type { RehearseOptions, Scene } from './scene.ts';
export { call, type Lines } from './scripted-model.ts';
