import { ApplicationCommandType, ApplicationCommandOptionType as Type } from 'discord.js';
import { z } from 'zod';
import { areDistinct, text } from './text.ts';

/** The fields that are read from options of any type. */
export interface Option {
  type: Type;
  name: string;
  description: string;
  required?: boolean | null;
  autocomplete?: boolean | null;
  choices?: { name: string; value: string | number }[] | null;
  options?: Option[] | null;
  min_value?: number | null;
  max_value?: number | null;
  min_length?: number | null;
  max_length?: number | null;
}

export function isBranch({ type }: Pick<Option, 'type'>): boolean {
  return type === Type.Subcommand || type === Type.SubcommandGroup;
}

const name = z
  .string()
  .regex(/^[-_'\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}$/u, 'Command name is invalid.')
  .refine((value) => value === value.toLowerCase(), 'Command name must be lowercase.');

export const choices = z
  .array(z.looseObject({ name: text(1, 100), value: z.union([text(0, 100), z.number()]) }))
  .max(25);

const CHOICE_TYPES: Partial<Record<Type, (value: unknown) => boolean>> = {
  [Type.String]: (value) => typeof value === 'string',
  [Type.Integer]: Number.isSafeInteger,
  [Type.Number]: Number.isFinite,
};

const options: z.ZodType<Option[]> = z.lazy(() =>
  z
    .array(option)
    .max(25)
    .refine((all) => areDistinct(all.map((it) => it.name)), 'Option names must be unique.')
    .refine((all) => all.every(isBranch) || !all.some(isBranch), 'Subcommands cannot be mixed with other options.')
    .refine(
      (all) => all.every((it, index) => !it.required || index === 0 || all[index - 1]?.required),
      'Required options must be placed before non-required options.',
    ),
);

const option: z.ZodType<Option> = z
  .looseObject({
    type: z.enum(Type),
    name,
    description: text(1, 100),
    required: z.boolean().nullish(),
    autocomplete: z.boolean().nullish(),
    choices: choices.nullish(),
    options: options.nullish(),
    min_value: z.number().min(Number.MIN_SAFE_INTEGER).nullish(),
    max_value: z.number().max(Number.MAX_SAFE_INTEGER).nullish(),
    min_length: z.int().min(0).max(6000).nullish(),
    max_length: z.int().min(1).max(6000).nullish(),
  })
  .refine((it) => !(it.autocomplete && it.choices?.length), 'Autocomplete cannot be combined with choices.')
  .refine((it) => !it.autocomplete || it.type in CHOICE_TYPES, 'This type has no autocomplete.')
  .refine(
    (it) => (it.choices ?? []).every(({ value }) => CHOICE_TYPES[it.type]?.(value)),
    'A choice has the wrong type.',
  )
  .refine((it) => (it.options ?? []).every((child) => mayHold(it.type, child)), 'Options are nested wrongly.')
  // Discord leaves out what is false or empty, so a command does not come back as it was sent.
  .transform((it) => ({
    ...it,
    required: it.required || undefined,
    autocomplete: it.autocomplete || undefined,
    choices: it.choices?.length ? it.choices : undefined,
    options: it.options?.length ? it.options : undefined,
  }));

const settings = {
  default_member_permissions: z.coerce.string().regex(/^\d+$/).nullable().default(null),
  dm_permission: z.boolean().nullish(),
  contexts: z
    .array(z.literal([0, 1, 2]))
    .min(1)
    .nullable()
    .default(null),
  integration_types: z.array(z.literal([0, 1])).nullish(),
  nsfw: z.boolean().nullish(),
};

export const command = z
  .discriminatedUnion('type', [
    z.object({
      ...settings,
      type: z.literal(ApplicationCommandType.ChatInput).optional(),
      name,
      description: text(1, 100),
      options: options.nullish(),
    }),
    z.object({
      ...settings,
      type: z.literal([ApplicationCommandType.User, ApplicationCommandType.Message]),
      name: text(1, 32),
      description: z.literal('').default(''),
      options: z.tuple([]).nullish(),
    }),
  ])
  .refine((it) => sizeOf(it) <= 8000, 'Command exceeds maximum size (8000).')
  .transform((it) => ({
    ...it,
    type: it.type ?? ApplicationCommandType.ChatInput,
    options: it.options?.length ? it.options : undefined,
    dm_permission: it.dm_permission ?? true,
    integration_types: it.integration_types ?? [0],
    nsfw: it.nsfw ?? false,
  }));

function mayHold(parent: Type, child: Option): boolean {
  return parent === Type.SubcommandGroup
    ? child.type === Type.Subcommand
    : parent === Type.Subcommand && !isBranch(child);
}

function sizeOf(it: Omit<Option, 'type'>): number {
  const own = [it.name, it.description, ...(it.choices ?? []).map((choice) => choice.name + choice.value)].join('');
  return (it.options ?? []).reduce((size, child) => size + sizeOf(child), own.length);
}
