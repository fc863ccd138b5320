import { defineWorld } from 'stageflag';
import { check } from '#check';

/** A scenario from parts by name. They are events unless they say otherwise. */
export function plant(parts, { script, ...world } = {}) {
  const list = Object.entries(parts).map(([name, part]) => ({ kind: 'event', name, ...part }));
  const scenario = defineWorld({ name: 'test', roles: { host: { name: 'Host' } }, ...world }).scenario(list);
  return script ? scenario.script(script) : scenario;
}

/** Each finding as `severity code part`. */
export function found(parts, world) {
  return check(plant(parts, world)).findings.map(({ severity, code, part }) => [severity, code, part].join(' ').trim());
}
