import { type Part, placeholdersOf } from '#core';
import type { LeftOut } from '../world/scenario.ts';
import type { Code } from './code.ts';
import type { Finding } from './finding.ts';
import type { Survey } from './survey.ts';

const PLACEHOLDER = /\{\{\s*(?:char|user|roles\.|arguments\.|\$)[^{}]*\}\}/;

function warning(code: string, message: string, part?: string): Finding {
  return { severity: 'warning', code, ...(part !== undefined && { part }), message };
}

function leftOut({ scenario, writers }: Survey): Finding[] {
  const { parts = [], script = false } = (scenario as { leftOut?: LeftOut }).leftOut ?? {};
  // A run-time set may hand out parts that were made beforehand.
  const unlisted = writers.some(({ source }) => /\bsetActions\b/.test(source)) ? [] : [...parts];
  return [
    ...unlisted.map((name) =>
      warning('left_out', 'It is made, but is in no scenario. Add it to the list in scenario([…]).', name),
    ),
    ...(script
      ? [warning('left_out', 'A script never runs: .script() gives a new scenario, so export that one.')]
      : []),
  ];
}

function idleFields(part: Part): Finding[] {
  const { name, timing, cancelReply, messages, run } = part;
  const idle = (message: string): Finding => warning('idle_field', message, name);
  if (timing === 'manual') {
    return (['after', 'probability'] as const)
      .filter((field) => part[field] !== undefined)
      .map((field) => idle(`It is manual, and a trigger ignores "${field}". Give it a timing, such as 'afterUser'.`));
  }
  // Its own event or story asks for another reply, which it may well mean to drop.
  const mayAsk = run !== undefined || messages.some(({ kind }) => kind === 'event' || kind === 'story');
  if (timing !== 'afterCharacter' || !cancelReply || mayAsk) return [];
  return [idle("The reply is out by its timing, so cancelReply comes too late. Use 'afterUser' or 'beforeCharacter'.")];
}

function personalLabels({ scenario, parts }: Survey): Finding[] {
  const isPersonal = (name: string): boolean =>
    name === 'user' || (name.startsWith('$') && scenario.names.variables.get(name.slice(1))?.owner === 'player');
  return parts.flatMap(({ name, button }) => {
    const found = Array.isArray(button?.label) && placeholdersOf(button.label).find((one) => isPersonal(one.name));
    if (!found) return [];
    return warning('personal_label', `Everyone sees one label, so {{ ${found.name} }} is nobody's own there.`, name);
  });
}

function inCode({ runs, listeners, writers, readers }: Survey): Finding[] {
  const owners = new Map([...runs].map(([name, code]) => [code, name]));
  const swapped = (codes: Code[], first: RegExp, message: string): Finding[] =>
    codes
      .filter(({ firstParameter }) => first.test(firstParameter))
      .map((code) => warning('swapped_parameters', message, owners.get(code)));
  const firings = [...runs.values(), ...listeners.map(({ code }) => code)];
  return [
    // A compiler numbers a name that shadows another.
    ...swapped(firings, /^_?chat\d*$/, 'A run or a listener gets (e, chat), and this one takes chat first.'),
    ...swapped(readers, /^_?e\d*$/, 'A condition or a text gets (chat, e), and one takes e first.'),
    ...[...writers, ...readers].flatMap((code) => {
      const [placeholder] = PLACEHOLDER.exec(code.source) ?? [];
      const message = `Text from code is literal, so ${placeholder} stays as it is. Take the value from e or chat.`;
      return placeholder ? warning('literal_placeholder', message, owners.get(code)) : [];
    }),
  ];
}

/** What loads without complaint, and then does not do what its author most likely meant. */
export function checkSlips(survey: Survey): Finding[] {
  return [...leftOut(survey), ...survey.parts.flatMap(idleFields), ...personalLabels(survey), ...inCode(survey)];
}
