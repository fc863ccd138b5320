import { compilePattern, type Pattern } from '../rules/pattern.ts';
import { fold } from '../rules/words.ts';
import { compileArguments } from './arguments.ts';
import { checkSchedule } from './check-schedule.ts';
import type { TextDefinition } from './definition.ts';
import { AFTER_FIELDS, BUTTON_FIELDS, CONTEXT_FIELDS, MESSAGE_FIELDS, PART_FIELDS } from './fields.ts';
import { checkName, compileFlagList, compileTest, compileText, type Names } from './names.ts';
import { type Key, type Lore, MESSAGE_KINDS, type Part, type Text } from './part.ts';
import { type Fields, readFields, type Site } from './problems.ts';

type Shapes = typeof PART_FIELDS;
type AnyShape = Omit<Shapes['action'], 'timing'> &
  Shapes['tool'] &
  Shapes['event'] &
  Shapes['button'] &
  Shapes['context'];
type PartFields = Fields<AnyShape>;
type ReadText = (source: TextDefinition | undefined, at: Site) => Text;

const REQUIRED = {
  action: ['description'],
  tool: ['description'],
  event: [],
  button: ['label'],
  context: ['text'],
} as const;

/** A bare text is short for `{ text }`. */
function longhand(input: unknown): unknown {
  return typeof input === 'object' ? input : { text: input };
}

function compileEffects(
  fields: PartFields,
  text: ReadText,
  names: Names,
  here: Site,
): Pick<Part, 'contexts' | 'messages'> {
  const contexts = [fields.contexts ?? []].flat().map((input, index) => {
    const at = here.at('contexts').at(index);
    const entry = readFields(longhand(input), CONTEXT_FIELDS, ['text'], at);
    checkName('role', entry.role, names.roles, at.at('role'));
    return { text: text(entry.text, at), when: compileTest(entry.when, names, at.at('when')), role: entry.role };
  });
  const messages = MESSAGE_KINDS.filter((kind) => fields[kind] !== undefined).map((kind) => {
    const shape = MESSAGE_FIELDS[kind] as typeof MESSAGE_FIELDS.secret & typeof MESSAGE_FIELDS.story;
    const message = readFields(longhand(fields[kind]), shape, ['text'], here.at(kind));
    checkName('role', message.to, names.roles, here.at(kind).at('to'));
    return { ...message, kind, text: text(message.text, here.at(kind)) };
  });
  return { contexts, messages };
}

function compileButton(
  kind: Part['kind'],
  fields: PartFields,
  text: ReadText,
  names: Names,
  here: Site,
): Part['button'] {
  if (kind !== 'button' && !fields.button) return undefined;
  const at = fields.button ? here.at('button') : here;
  const { label, emoji, style, enabledWhen } = fields.button
    ? readFields(fields.button, BUTTON_FIELDS, ['label'], at)
    : fields;
  return {
    label: text(label, at.at('label')),
    emoji,
    style,
    enabledWhen: compileTest(enabledWhen, names, at.at('enabledWhen')),
  };
}

function compileSchedule(
  kind: Part['kind'],
  fields: PartFields,
  names: Names,
  here: Site,
): Pick<Part, 'timing' | 'after'> {
  const after = fields.after && readFields(fields.after, AFTER_FIELDS, [], here.at('after'));
  if (after?.sinceFlag !== undefined) compileFlagList(`!${after.sinceFlag}`, names, here.at('after.sinceFlag'));
  if (kind === 'action') return { timing: fields.timing ?? 'afterCharacter' };
  const conditional = kind === 'event' && (fields.when ?? fields.match ?? after ?? fields.probability) !== undefined;
  return { timing: fields.timing ?? (conditional ? 'afterUser' : 'manual'), after };
}

function compileMatch(match: PartFields['match'] = [], here: Site): Pattern[] {
  return [match].flat().flatMap((pattern) => here.attempt(() => compilePattern(pattern)) ?? []);
}

function compileLore({ keys, secondaryKeys, scanDepth = 4, order = 100 }: PartFields, here: Site): Lore | undefined {
  if (!keys) return undefined;
  const compile = (list: PartFields['keys'] = [], at: Site): Key[] =>
    list.flatMap((key): Key | Key[] => (typeof key === 'string' ? fold(key.trim()) : compileMatch(key, at)));
  return {
    keys: compile(keys, here.at('keys')),
    secondaryKeys: compile(secondaryKeys, here.at('secondaryKeys')),
    scanDepth,
    order,
  };
}

/** The texts of a `runtime` part came from code, where they may have met players' words, so they stay literal. */
export function compilePart(kind: Part['kind'], input: object, names: Names, here: Site, runtime = false): Part {
  const fields = readFields(input, PART_FIELDS[kind] as AnyShape, ['name', ...REQUIRED[kind]], here);
  const args = compileArguments(fields.arguments, here.at('arguments'));
  const reader =
    (argumentNames: string[]): ReadText =>
    (source = '', at) =>
      runtime && typeof source === 'string' ? [source] : compileText(source, names, at, argumentNames);
  const text = reader([]);
  const button = compileButton(kind, fields, text, names, here);
  const usableBy = fields.usableBy ?? (button ? 'players' : 'gameMaster');
  const display = fields.display ?? 'card';
  checkName('role', fields.role, names.roles, here.at('role'));
  checkName('layer', fields.layer, names.layers, here.at('layer'));
  if (button && usableBy === 'nobody') here.at('usableBy').report('bad_field', 'nobody could press its button.');

  const part: Part = {
    kind,
    name: fields.name ?? '',
    runtime,
    description: text(fields.text ?? fields.description, here.at(kind === 'context' ? 'text' : 'description')),
    shortDescription:
      fields.shortDescription === undefined ? undefined : text(fields.shortDescription, here.at('shortDescription')),
    notes: fields.notes,
    arguments: args,
    when: compileTest(fields.when, names, here.at('when')),
    match: compileMatch(fields.match, here.at('match')),
    role: fields.role,
    once: fields.once ?? false,
    styles: fields.styles,
    disabled: fields.disabled ?? false,
    probability: fields.probability,
    lore: compileLore(fields, here),
    ...compileSchedule(kind, fields, names, here),
    setFlags: compileFlagList(fields.setFlags, names, here.at('setFlags')),
    ...compileEffects(fields, reader(args.map(({ name }) => name)), names, here),
    run: fields.run,
    trigger: [fields.trigger ?? []].flat(),
    activates: [fields.activates ?? []].flat(),
    cancelReply: fields.cancelReply ?? false,
    external: fields.external ?? false,
    layer: fields.layer ?? 'default',
    finalLayer: fields.finalLayer ?? false,
    display,
    emoji: fields.emoji ?? button?.emoji,
    delivery: fields.delivery ?? 'withSpeech',
    approval: fields.approval,
    reply: kind === 'tool' && (fields.reply ?? true),
    usableBy,
    command: kind === 'tool' && usableBy !== 'nobody' && (display !== 'hidden' || fields.usableBy !== undefined),
    button,
  };
  checkSchedule(part, names, here);
  return part;
}
