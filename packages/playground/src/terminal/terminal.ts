import { createInterface } from 'node:readline/promises';
import { fold, hasCode, messageOf } from '#core';
import type { Field, Form } from '../workbench/form.ts';
import { commandsAt, suggestions } from '../workbench/slash.ts';
import type { Workbench } from '../workbench/workbench.ts';
import { perform } from './directions.ts';
import { harmless, paint } from './paint.ts';
import { createScreen, kindOf } from './screen.ts';

/** A menu takes numbers, labels or values, with commas between several. */
function answerTo({ options, value }: Field, text: string): string | string[] {
  if (!options) return text || (value ?? '');
  const chosen = (word: string): string =>
    (options.find(({ label }) => fold(label) === fold(word)) ?? options[Number(word) - 1])?.value ?? word;
  return text.split(',').flatMap((word) => (word.trim() ? chosen(word.trim()) : []));
}

function questionFor({ label, hint, required, options }: Field): string {
  const choices = options?.map((option, index) => `[${index + 1}] ${option.label}`).join('  ');
  return harmless([`  ${label}`, hint && `(${hint})`, !required && '(optional)', choices].filter(Boolean).join(' '));
}

/** Plays what is typed or piped in. Resolves when the input is over, with whether the author is done. */
export async function runTerminal(workbench: Workbench): Promise<boolean> {
  const { table, status, news } = workbench;
  const piped = !process.stdin.isTTY;
  const screen = createScreen(workbench);
  const reader = createInterface({
    input: process.stdin,
    output: piped ? undefined : process.stdout,
    crlfDelay: Number.POSITIVE_INFINITY,
    completer: async (line) => [
      line.startsWith('/') ? (await suggestions(line, table)).map((one) => one.line) : [],
      line,
    ],
  });
  const lines = reader[Symbol.asyncIterator]();
  let prompting = false;
  let showing = Promise.resolve();
  let waiting = false;
  let typed: string | undefined;

  function print(text: string): void {
    process.stdout.write(`${prompting ? '\r\x1b[J' : ''}${text}\n`);
    if (prompting) reader.prompt(true);
  }

  async function read(prompt: string): Promise<string | undefined> {
    reader.setPrompt(prompt);
    prompting = !piped;
    if (prompting) reader.prompt();
    const { value } = await lines.next();
    prompting = false;
    // `trim` also drops a byte-order mark.
    return value?.trim();
  }

  async function printNews(): Promise<void> {
    await workbench.settle().finally(() => {
      waiting = false;
    });
    const fresh = await screen.news(typed);
    if (fresh.length > 0) print(fresh.join('\n'));
    else if (prompting) reader.prompt(true);
  }

  /** Prints all that has happened, once it is over. The page and timers cause turns too. */
  function show(): Promise<void> {
    if (waiting) return showing;
    waiting = true;
    showing = showing.then(printNews).catch((error) => {
      // A reload replaces the engine, and tells of a change once the new one runs.
      if (!hasCode(error, 'engine_closed')) throw error;
    });
    return showing;
  }

  async function fillIn({ id, title, fields }: Form): Promise<Form | undefined> {
    print(paint('bold', harmless(title)));
    const values: Record<string, string | string[]> = {};
    for (const field of fields) {
      print(questionFor(field));
      const text = await read('  > ');
      if (text === undefined) return undefined;
      if (piped) print(`  > ${harmless(text)}`);
      values[field.id] = answerTo(field, text);
    }
    return workbench.submit(id, values);
  }

  async function play(line: string): Promise<void> {
    const isSpeech = !/^(\/[^/\s]|:[a-z]{2})/.test(line) && !screen.numbered(line);
    if (piped && !isSpeech) print(paint('dim', `${harmless(table.me().person.name)}> ${harmless(line)}`));
    typed = piped ? undefined : line;
    try {
      const wantsHelp = line === '/help' && !commandsAt(table).some(({ name }) => name === 'help');
      let outcome = await perform(wantsHelp ? ':help' : line, workbench, screen);
      while (typeof outcome === 'object') outcome = await fillIn(outcome);
      if (outcome) print(harmless(outcome));
    } catch (error) {
      print(paint('red', `! ${harmless(messageOf(error))}`));
    }
    await show();
  }

  /** A reply that waits for Allow or Deny would hold up every later line for minutes. */
  async function denyUnanswered(next = ''): Promise<void> {
    const answers = /^:(allow|deny|press|as|parts|help|skip)\b/.test(next);
    const numbered = screen.numbered(next);
    if (answers || (numbered && kindOf(numbered) === 'approval')) return;
    while (status.awaited.size > 0) {
      print('The next line does not answer this, so it is denied. Answer with 1 or :allow.');
      const gameMaster = { id: 'playground', name: 'the playground', gameMaster: true };
      for (const approval of [...status.awaited])
        await workbench.chat().answer({ approval, player: gameMaster, allow: false });
      await show();
    }
  }

  reader.on('SIGINT', () => process.emit('SIGINT'));
  news.on('change', show);
  await show();
  let played = 0;
  for (;;) {
    const line = await read(`${harmless(table.me().person.name)}> `);
    if (line === '') continue;
    if (piped && (line !== undefined || played > 0)) await denyUnanswered(line);
    if (line === undefined || line === ':quit') {
      reader.close();
      return !piped || played > 0 || line === ':quit';
    }
    played++;
    await play(line);
  }
}
