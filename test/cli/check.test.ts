import { describe, expect, test } from 'vitest';
import { expectRefusal, inn, PATIENCE, project, stageflag, tavern } from './command.ts';

async function check(source: string, ...flags: string[]) {
  return stageflag(['check', 'inn.ts', ...flags], { cwd: project({ 'inn.ts': source }) });
}

describe('stageflag check', { timeout: PATIENCE }, () => {
  test('passes the tavern, and says how many model calls a turn can make', async () => {
    const { code, stdout } = await stageflag(['check', tavern]);
    expect(stdout).toMatch(/^A turn makes at most \d+ model calls .*\n0 errors, 0 warnings\.\n$/);
    expect(code).toBe(0);
  });

  test('fails on a part that can never be offered', async () => {
    const { code, stdout } = await check(inn("inn.event({ name: 'dusk', when: 'late && !late' })", "flags: ['late']"));
    expect(stdout).toMatch(/^error +dusk: .*\[never_offered\]/m);
    expect(code).toBe(1);
  });

  test('gives its first finding in play too, but for flags that are not used yet', async () => {
    const parts =
      "inn.event({ name: 'dusk', when: 'late && !late' }), inn.event({ name: 'dawn', when: 'late && !late' })";
    const cwd = project({ 'inn.ts': inn(parts, "flags: ['late']"), 'draft.ts': inn('', "flags: ['late']") });
    const play = (file) =>
      stageflag(['play', file, '--no-browser'], { cwd, env: { ANTHROPIC_BASE_URL: '' }, input: 'Hi.\n' });
    expect((await play('inn.ts')).stderr).toMatch(/^error +dusk: .*\n"stageflag check" lists the others\.\n$/);
    expect(await play('draft.ts')).toMatchObject({ code: 0, stderr: '' });
  });

  test('fails on what Discord would refuse', async () => {
    const { code, stdout } = await check(inn("inn.tool({ name: 'scene', description: 'Set the scene.' })"), '--json');
    expect(JSON.parse(stdout)).toMatchObject({ ok: false, findings: [{ severity: 'error' }] });
    expect(stdout).toContain('scene');
    expect(code).toBe(1);
  });

  test('gives each load error as a JSON finding', async () => {
    const parts = "inn.event({ name: 'dusk', when: 'lat' }), inn.event({ name: 'dawn', trigger: 'dusc' })";
    const { code, stdout } = await check(inn(parts), '--json');
    expect(JSON.parse(stdout).findings).toMatchObject([
      { severity: 'error', code: 'unknown_flag', part: 'dusk.when' },
      { severity: 'error', code: 'unknown_part', part: 'dawn.trigger' },
    ]);
    expect(code).toBe(1);
  });

  test('keeps findings out of the drawing', async () => {
    const source = inn("inn.event({ name: 'dusk', setFlags: 'late' })", "flags: ['late']");
    const { code, stdout, stderr } = await check(source, '--graph');
    expect(stdout).toMatch(/^(flowchart|graph) [\s\S]*dusk/);
    expect(stdout).not.toContain('flag_never_read');
    expect(stderr).toContain('flag_never_read');
    expect(code).toBe(0);
  });

  test('refuses a mistyped option', async () => {
    expectRefusal(await stageflag(['check', tavern, '--jsno']), /Did you mean --json/);
  });
});
