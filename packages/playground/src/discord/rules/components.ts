import { ButtonStyle, ComponentType } from 'discord.js';
import { z } from 'zod';
import { areDistinct, filled, isEmoji, mediaUrl, text } from './text.ts';

/** The fields that are read from components of any type. */
export interface Component {
  type: number;
  custom_id?: string | null;
  label?: string | null;
  content?: string;
  disabled?: boolean | null;
  required?: boolean | null;
  value?: string | null;
  min_length?: number | null;
  max_length?: number | null;
  min_values?: number | null;
  max_values?: number | null;
  options?: { value: string }[];
  components?: readonly Component[];
  component?: Component;
  accessory?: Component;
}

export function flatten(components: readonly Component[] = []): Component[] {
  return components.flatMap((parent) => [
    parent,
    ...flatten([parent.components, parent.component, parent.accessory].flatMap((child) => child ?? [])),
  ]);
}

export function textDisplays(components: readonly Component[] | undefined): string[] {
  return flatten(components).flatMap(({ content }) => content ?? []);
}

export function customIds(components: readonly Component[] | undefined): string[] {
  return flatten(components).flatMap(({ custom_id }) => custom_id ?? []);
}

const customId = text(1, 100);
const emoji = z
  .looseObject({ id: z.string().nullish(), name: z.string().nullish() })
  .refine(({ id, name }) => id || isEmoji(name ?? ''), 'Invalid emoji')
  .nullish();

const button = z
  .looseObject({
    type: z.literal(ComponentType.Button),
    style: z.int().min(ButtonStyle.Primary).max(ButtonStyle.Link),
    label: text(1, 80).nullish(),
    custom_id: customId.nullish(),
    url: text(1, 512).nullish(),
    emoji,
  })
  .refine((it) => it.label || it.emoji, 'A button needs a label or an emoji.')
  .refine(
    (it) => (it.style === ButtonStyle.Link ? it.url && !it.custom_id : it.custom_id && !it.url),
    'A link button has a url, any other a custom id, and none has both.',
  );

const selectFields = {
  custom_id: customId,
  placeholder: text(0, 150).nullish(),
  min_values: z.int().min(0).max(25).nullish(),
  max_values: z.int().min(1).max(25).nullish(),
};
const stringSelect = z
  .looseObject({
    type: z.literal(ComponentType.StringSelect),
    ...selectFields,
    options: z
      .array(z.looseObject({ label: filled(100), value: text(1, 100), description: text(0, 100).nullish(), emoji }))
      .min(1)
      .max(25)
      .refine((options) => areDistinct(options.map(({ value }) => value)), 'Option values must be unique.'),
  })
  .refine((it) => (it.max_values ?? 1) <= it.options.length, 'max_values exceeds the number of options.');
const otherSelect = z.looseObject({
  type: z.literal([
    ComponentType.UserSelect,
    ComponentType.RoleSelect,
    ComponentType.MentionableSelect,
    ComponentType.ChannelSelect,
  ]),
  ...selectFields,
});

const row = z.looseObject({
  type: z.literal(ComponentType.ActionRow),
  components: z
    .array(z.discriminatedUnion('type', [button, stringSelect, otherSelect]))
    .min(1)
    .max(5)
    .refine(
      (all) => all.length < 2 || all.every(({ type }) => type === ComponentType.Button),
      'A select fills its row.',
    ),
});

const media = z.looseObject({ url: mediaUrl });
const textDisplay = z.looseObject({ type: z.literal(ComponentType.TextDisplay), content: filled(4000) });
const thumbnail = z.looseObject({ type: z.literal(ComponentType.Thumbnail), media });
const blocks = [
  row,
  textDisplay,
  z.looseObject({
    type: z.literal(ComponentType.Section),
    components: z.array(textDisplay).min(1).max(3),
    accessory: z.discriminatedUnion('type', [button, thumbnail]),
  }),
  z.looseObject({
    type: z.literal(ComponentType.MediaGallery),
    items: z.array(z.looseObject({ media })).min(1).max(10),
  }),
  z.looseObject({ type: z.literal(ComponentType.File), file: media }),
  z.looseObject({ type: z.literal(ComponentType.Separator) }),
] as const;
const container = z.looseObject({
  type: z.literal(ComponentType.Container),
  components: z.array(z.discriminatedUnion('type', blocks)).min(1),
});

const DUPLICATED = 'Component custom id cannot be duplicated.';

export const messageComponents = z
  .array(z.discriminatedUnion('type', [...blocks, container]))
  .refine((components) => areDistinct(customIds(components)), DUPLICATED);

const textInput = z.looseObject({
  type: z.literal(ComponentType.TextInput),
  custom_id: customId,
  style: z.literal([1, 2]),
  min_length: z.int().min(0).max(4000).nullish(),
  max_length: z.int().min(1).max(4000).nullish(),
  value: text(0, 4000).nullish(),
  placeholder: text(0, 100).nullish(),
});
const label = z.looseObject({
  type: z.literal(ComponentType.Label),
  label: filled(45),
  description: text(1, 100).nullish(),
  component: z.discriminatedUnion('type', [
    textInput.extend({ label: z.null().optional() }),
    stringSelect,
    otherSelect,
  ]),
});
const inputRow = z.looseObject({
  type: z.literal(ComponentType.ActionRow),
  components: z.array(textInput.extend({ label: filled(45) })).length(1),
});

export const modal = z.object({
  custom_id: customId,
  title: filled(45),
  components: z
    .array(z.discriminatedUnion('type', [label, inputRow, textDisplay]))
    .min(1)
    .max(5)
    .refine((components) => areDistinct(customIds(components)), DUPLICATED),
});
