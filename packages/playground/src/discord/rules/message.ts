import { type APIEmbed, ComponentType, MessageFlags } from 'discord.js';
import { z } from 'zod';
import type { Message } from '../driver.ts';
import { attach, type Upload } from '../messages.ts';
import { refuse } from '../refusal.ts';
import type { World } from '../world.ts';
import { flatten, messageComponents, textDisplays } from './components.ts';
import { filled, mediaUrl, snowflake, text, webUrl } from './text.ts';

const MIB = 1024 * 1024;
const image = z.looseObject({ url: mediaUrl }).nullish();

const embed = z
  .looseObject({
    title: text(0, 256).nullish(),
    description: text(0, 4096).nullish(),
    url: webUrl.nullish(),
    color: z.int().min(0).max(0xffffff).nullish(),
    author: z.looseObject({ name: text(0, 256), icon_url: mediaUrl.nullish() }).nullish(),
    footer: z.looseObject({ text: text(0, 2048), icon_url: mediaUrl.nullish() }).nullish(),
    fields: z
      .array(z.looseObject({ name: filled(256), value: filled(1024) }))
      .max(25)
      .nullish(),
    image,
    thumbnail: image,
  })
  .refine((it) => textOf(it as APIEmbed).trim() || it.image || it.thumbnail, 'An embed cannot be empty.');

const ids = z.array(snowflake).max(100).nullish();
const allowedMentions = z
  .object({
    parse: z.array(z.enum(['users', 'roles', 'everyone'])).nullish(),
    users: ids,
    roles: ids,
    replied_user: z.boolean().nullish(),
  })
  .refine(
    (it) => !it.parse?.some((kind) => kind !== 'everyone' && it[kind]?.length),
    'parse and a list of ids of the same kind are mutually exclusive.',
  );

/** What every way of sending or editing a message accepts. */
export const messageBody = z.object({
  content: text(0, 2000).nullish(),
  embeds: z
    .array(embed)
    .max(10)
    .refine(
      (all) => (all as APIEmbed[]).map(textOf).join('').length <= 6000,
      'Embed size exceeds maximum size of 6000.',
    )
    .nullish(),
  components: messageComponents.nullish(),
  attachments: z.array(z.object({ id: z.coerce.string() })).nullish(),
  allowed_mentions: allowedMentions.nullish(),
  flags: z.int().nullish(),
});

export type MessageBody = z.infer<typeof messageBody>;
type Contents = Pick<Message, 'content' | 'embeds' | 'components' | 'attachments' | 'flags'>;

/** What a message would hold after this request, which leaves alone whatever it does not name. */
export function contentsOf(world: World, body: MessageBody, uploads: Upload[], before?: Contents): Contents {
  const sizes = uploads.map(({ data }) => data.length);
  if (sizes.some((size) => size > 10 * MIB) || sizes.reduce((a, b) => a + b, 0) > 25 * MIB) refuse('tooLarge');
  const kept = (before?.attachments ?? []).filter(
    ({ id }) => body.attachments === undefined || body.attachments?.some((listed) => listed.id === id),
  );
  const { content = before?.content, embeds = before?.embeds, components = before?.components } = body;
  const settable = MessageFlags.SuppressEmbeds | MessageFlags.SuppressNotifications | MessageFlags.IsComponentsV2;
  const lasting = MessageFlags.Ephemeral | MessageFlags.IsComponentsV2;
  const contents = {
    content: content?.trim() ?? '',
    embeds: (embeds ?? []).map((it) => ({ type: 'rich', ...it })),
    components: components ?? [],
    attachments: kept,
    flags: ((body.flags ?? before?.flags ?? 0) & settable) | ((before?.flags ?? 0) & lasting),
  } as Required<Contents>;
  if (kept.length + uploads.length > 10) refuse('invalidBody', 'attachments: Must be 10 or fewer in length.');
  if (!contents.content && contents.embeds.length + contents.components.length + kept.length + uploads.length === 0) {
    refuse('emptyMessage');
  }
  const problem = layoutProblem(contents);
  if (problem) refuse('invalidBody', `components: ${problem}`);
  return { ...contents, attachments: [...kept, ...uploads.map((upload) => attach(world, upload))] };
}

function layoutProblem({ content, embeds, components, flags }: Required<Contents>): string | undefined {
  if (!(flags & MessageFlags.IsComponentsV2)) {
    if (components.some(({ type }) => type !== ComponentType.ActionRow))
      return 'Only rows are allowed without the V2 flag.';
    return components.length > 5 ? 'Must be 5 or fewer in length.' : undefined;
  }
  if (content || embeds.length > 0) return 'content and embeds cannot be used with the V2 flag.';
  if (flatten(components).length > 40) return 'Total number of components cannot exceed 40.';
  return textDisplays(components).join('').length > 4000 ? 'Displayable text size exceeds 4000.' : undefined;
}

function textOf({ title, description, author, footer, fields }: APIEmbed): string {
  return [
    title,
    description,
    author?.name,
    footer?.text,
    ...(fields ?? []).map(({ name, value }) => name + value),
  ].join('');
}
