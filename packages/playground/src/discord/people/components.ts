import { type APIUser, ComponentType, InteractionType } from 'discord.js';
import type { Forced, Ref } from '../driver.ts';
import { type Component, flatten } from '../rules/components.ts';
import { idOf, type World } from '../world.ts';
import type { Use } from './interaction.ts';
import { notPossible, reachChannel, reachMessage } from './reach.ts';

export function pressButton(world: World, user: APIUser, ref: Ref, button: string, how?: Forced): Use {
  return useComponent(world, user, ref, { type: ComponentType.Button, name: button, ...how });
}

export function useSelect(world: World, user: APIUser, ref: Ref, name: string, values: string[], how?: Forced): Use {
  return useComponent(world, user, ref, { type: ComponentType.StringSelect, name, values, ...how });
}

function useComponent(
  world: World,
  user: APIUser,
  ref: Ref,
  { type, name, values, force }: Forced & { type: ComponentType; name: string; values?: string[] },
): Use {
  const [channel, message] = reachMessage(world, ref, force ? undefined : user);
  reachChannel(world, user, channel);
  const all = flatten(message.components).filter((it) => it.type === type && it.custom_id);
  const component = all.find((it) => it.custom_id === name) ?? all.find((it) => it.label === name);
  if (!force) {
    if (!component) {
      notPossible(
        `That message has no "${name}". It has: ${all.map((it) => it.label ?? it.custom_id).join(', ') || 'none'}.`,
      );
    }
    if (component.disabled) notPossible(`"${name}" is disabled.`);
    if (values) checkSelection(component, name, values);
  }
  const data = { component_type: type, custom_id: component?.custom_id ?? name, values };
  return { type: InteractionType.MessageComponent, channel, sourceId: message.id, data };
}

export function submitModal(
  world: World,
  user: APIUser,
  ref: Ref,
  values: Record<string, string | string[]>,
  { force, customId }: Forced & { customId?: string } = {},
): Use {
  const opener = world.interactions.get(idOf(ref));
  if (!opener?.modal) notPossible('That interaction opened no modal.');
  if (opener.user !== user && !force) notPossible(`That modal is not ${user.username}'s.`);
  const unused = new Set(Object.keys(values));

  const fill = (input: Component, label: string): object => {
    const key = [input.custom_id ?? '', label].find((name) => unused.delete(name));
    const given = [(key === undefined ? input.value : values[key]) ?? []].flat();
    const { type, custom_id } = input;
    const isText = type === ComponentType.TextInput;
    const isSkipped = input.required === false && given.join('') === '';
    if (!force && !isSkipped) (isText ? checkText : checkSelection)(input, label, given);
    return isText ? { type, custom_id, value: given.join('') } : { type, custom_id, values: given };
  };
  const components = (opener.modal.components as Component[]).map(({ type, label, component, components }, index) => ({
    type,
    id: index + 1,
    component: component && fill(component, label ?? ''),
    components: components?.map((input) => fill(input, input.label ?? '')),
  }));
  if (unused.size > 0) notPossible(`The modal has no field "${[...unused].join('", "')}".`);
  const data = { custom_id: customId ?? opener.modal.custom_id, components };
  const channel = reachChannel(world, user, opener.channel);
  return { type: InteractionType.ModalSubmit, channel, sourceId: opener.sourceId, data };
}

function checkText(input: Component, label: string, given: string[]): void {
  const [min, max] = [input.min_length || 1, input.max_length ?? 4000];
  const { length } = given.join('');
  if (length < min || length > max) notPossible(`"${label}" needs ${min} to ${max} characters.`);
}

function checkSelection(select: Component, label: string, values: string[]): void {
  const [min, max] = [select.min_values ?? 1, select.max_values ?? 1];
  if (values.length < min || values.length > max) notPossible(`"${label}" needs ${min} to ${max} choices.`);
  const stray = values.find((value) => select.options?.every((option) => option.value !== value));
  if (stray !== undefined) notPossible(`"${label}" does not offer "${stray}".`);
}
