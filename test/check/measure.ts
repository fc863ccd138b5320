import { check } from '#check';
import { SHAPES } from './shapes.ts';

const rows = Object.entries(SHAPES).map(([shape, build]) => {
  const scenario = build();
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  const { findings, bounded } = check(scenario);
  const [ms, cpuMs] = [performance.now() - start, process.cpuUsage(cpu).user / 1000].map(Math.round);
  return { shape, ms, cpuMs, findings: findings.length, bounded: bounded?.replace(/.* in | may.*/g, '') };
});
console.table(rows);
