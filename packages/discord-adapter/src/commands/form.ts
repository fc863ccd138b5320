import {
  type APIComponentInLabel,
  type APILabelComponent,
  type APIModalInteractionResponseCallbackData,
  ComponentType,
  type ModalSubmitInteraction,
  TextInputStyle,
} from 'discord.js';
import type { Argument, Part } from '#core';
import { oneLine, titleOf } from '../text.ts';
import { fitsAsChoices, TEXT_LENGTH } from './definition.ts';
import { askable, describeArgument } from './tool-options.ts';

export const MOST_FIELDS = 5;
export const FIELD_LENGTH = 4000;
const LABEL_LENGTH = 45;
/** The field for the arguments that get none of their own. No argument can have this name. */
const OTHERS = '_others';

type Given = Record<string, string>;

export function field(label: string, component: APIComponentInLabel, description?: string): APILabelComponent {
  return { type: ComponentType.Label, label: oneLine(label, LABEL_LENGTH), description, component };
}

export function textBox(
  custom_id: string,
  required: boolean,
  value = '',
  style = TextInputStyle.Paragraph,
): APIComponentInLabel {
  return {
    type: ComponentType.TextInput,
    custom_id,
    required,
    style,
    value: value.slice(0, FIELD_LENGTH) || undefined,
  };
}

function inputOf({ name: custom_id, type, required, choices }: Argument, value?: string): APIComponentInLabel {
  if (type === 'player') return { type: ComponentType.UserSelect, custom_id, required };
  const values = type === 'boolean' ? ['yes', 'no'] : choices;
  if (!values || !fitsAsChoices(values)) {
    return textBox(custom_id, required, value, type === 'string' ? TextInputStyle.Paragraph : TextInputStyle.Short);
  }
  const options = values.map(String).map((label) => ({ label, value: label, default: label === value }));
  return {
    type: ComponentType.StringSelect,
    custom_id,
    required,
    options,
    max_values: type === 'array' ? options.length : 1,
  };
}

/** A form holds five fields. With more arguments, the last field takes the others as `name=value` lines. */
export function formFor(custom_id: string, part: Part, given: Given): APIModalInteractionResponseCallbackData {
  const own = askable(part.arguments).sort((a, b) => Number(b.required) - Number(a.required));
  const others = own.length > MOST_FIELDS ? own.splice(MOST_FIELDS - 1) : [];
  const components = own.map((argument) => {
    const [label, description] = [titleOf(argument.name), describeArgument(argument)];
    return field(
      label,
      inputOf(argument, given[argument.name]),
      description === label ? undefined : description.slice(0, TEXT_LENGTH),
    );
  });
  if (others.length > 0) {
    const lines = others.map(({ name }) => `${name}=${given[name] ?? ''}`).join('\n');
    components.push(field('Other arguments', textBox(OTHERS, false, lines), 'Put each value after its ='));
  }
  return { custom_id, title: oneLine(titleOf(part.name), LABEL_LENGTH), components };
}

/** Reads `sides=20; why=luck`. Text with no name goes to the first argument. Empty values are left out. */
export function readPairs(text: string, args: Argument[]): Given {
  const names = askable(args).map(({ name }) => name);
  const [lead = '', ...rest] = text.split(/(?:^|[;\n])[^\S\n]*(\w{1,64})[^\S\n]*=/);
  const pairs = rest.flatMap((name, index): [string, string][] =>
    index % 2 === 0 ? [[name, rest[index + 1] ?? '']] : [],
  );
  const named: [string, string][] = [[names[0] ?? 'arguments', lead], ...pairs];
  const tidy = (value: string): string => value.trim().replace(/^<@!?(\d+)>$/, '$1');
  return Object.fromEntries(named.map(([name, value]) => [name, tidy(value)]).filter(([, value]) => value));
}

export function fieldValues({ fields }: ModalSubmitInteraction): [string, readonly string[]][] {
  return [...fields.fields].map(([name, input]) => [
    name,
    'values' in input ? input.values : 'value' in input ? [String(input.value ?? '')] : [],
  ]);
}

export function readForm(interaction: ModalSubmitInteraction, args: Argument[]): Record<string, unknown> {
  const pairs = fieldValues(interaction).flatMap(([name, values]): [string, unknown][] => {
    const [first = ''] = values;
    if (name === OTHERS) return Object.entries(readPairs(first, []));
    const { type, choices } = args.find((argument) => argument.name === name) ?? {};
    const isMenuOfMany = type === 'array' && choices && fitsAsChoices(choices);
    return first.trim() ? [[name, isMenuOfMany ? [...values] : first]] : [];
  });
  return Object.fromEntries(pairs);
}
