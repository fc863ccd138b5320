import { MessageFlags } from 'discord.js';
import { expect, test } from 'vitest';
import { button, many, openBareTable, row } from './table.ts';

const flags = MessageFlags.Ephemeral;
const input = (label, fields) => ({ type: 18, label, component: { type: 4, style: 1, custom_id: 'name', ...fields } });
const form = (...components) => ({ custom_id: 'form', title: 'Who are you?', components });

async function openGame(options) {
  const table = await openBareTable({ acknowledgeMs: 30_000, ...options });
  const { client, player, channel, next } = table;
  const what = { type: 3, name: 'what', description: 'What.', autocomplete: true };
  await client.application.commands.create({ name: 'look', description: 'Looks.', options: [what] });
  const both = async (handle) => [handle, await next('interactionCreate')];
  const callBack = ({ id, token }, type, data) =>
    client.rest.post(`/interactions/${id}/${token}/callback`, { body: { type, data }, auth: false });
  return { ...table, both, callBack, look: (where = channel) => both(player.command(where, 'look')) };
}

test('an ephemeral answer is seen by its user alone', async () => {
  const { channel, room, gm, player, look } = await openGame();
  const [handle, interaction] = await look();
  const { resource } = await interaction.reply({ content: 'A key.', flags, withResponse: true });
  expect((await handle.answer()).id).toBe(resource.message.id);
  const { id } = await interaction.followUp('Pip looks around.');
  await interaction.editReply({ message: id, content: 'Pip looks about.' });
  expect(channel.messages(player).map((it) => it.content)).toEqual(['A key.', 'Pip looks about.']);
  expect(channel.messages(gm).map((it) => it.content)).toEqual(['Pip looks about.']);
  expect((await room.messages.fetch()).size).toBe(1);
  await interaction.deleteReply();
  expect(handle.messages()).toHaveLength(1);
});

test('the defer fixes who sees the answer', async () => {
  const { look, player } = await openGame();
  const [open, first] = await look();
  await first.deferReply();
  await first.followUp({ content: 'Secret', flags });
  expect(open.messages()).toMatchObject([{ content: 'Secret', visibleTo: undefined, flags: 0 }]);
  const [closed, second] = await look(player.dm());
  await second.deferReply({ flags });
  await second.editReply('Secret');
  expect(await closed.answer()).toMatchObject({ content: 'Secret', visibleTo: player.id, flags });
});

test('there is one acknowledgement, of a kind that fits', async () => {
  const { look, callBack } = await openGame();
  const [handle, interaction] = await look();
  await expect(interaction.webhook.send('Early')).rejects.toMatchObject({ code: 10015 });
  await expect(callBack(interaction, 6)).rejects.toMatchObject({ code: 50035 });
  await expect(callBack(interaction, 4, {})).rejects.toMatchObject({ code: 50006 });
  await interaction.deferReply();
  await expect(callBack(interaction, 4, { content: 'a' })).rejects.toMatchObject({ code: 40060 });
  expect(await handle.acknowledged()).toBe('defer');
});

test('a late acknowledgement fails', async () => {
  const [handle, interaction] = await (await openGame({ acknowledgeMs: 20 })).look();
  await expect(handle.acknowledged()).rejects.toMatchObject({ code: 'not_acknowledged' });
  await expect(interaction.reply('a')).rejects.toMatchObject({ code: 10062 });
});

test('a token dies of age, or on demand', async () => {
  const [, old] = await (await openGame({ tokenMs: 0 })).look();
  await old.deferReply();
  await expect(old.editReply('a')).rejects.toMatchObject({ code: 50027 });
  const [handle, interaction] = await (await openGame()).look();
  await interaction.reply('a');
  handle.expire();
  await expect(interaction.followUp('b')).rejects.toMatchObject({ code: 50027 });
});

test('a press can update its message, and only a forced one reaches a button that is gone', async () => {
  const { discord, room, player, both } = await openGame();
  const message = await room.send({
    components: [row(button('yes', { label: 'Allow' }), button('no', { disabled: true }))],
  });
  expect(() => player.press(message, 'no')).toThrow('disabled');
  const [, press] = await both(player.press(message, 'Allow'));
  await press.update({ content: `${press.customId}!`, components: [] });
  expect(discord.message(message).content).toBe('yes!');
  expect(() => player.press(message, 'yes')).toThrow('has no "yes"');
  const [stale, again] = await both(player.press(message, 'yes', { force: true }));
  await again.deferUpdate();
  expect(stale.messages()).toEqual([]);
  await again.editReply('Again');
  expect((await stale.answer()).id).toBe(message.id);
});

test('a select sends only values that it offers', async () => {
  const { room, player, both } = await openGame();
  const menu = { type: 3, custom_id: 'drink', options: [{ label: 'Ale', value: 'ale' }] };
  const message = await room.send({ components: [row(menu)] });
  expect(() => player.select(message, 'drink', ['wine'])).toThrow('does not offer "wine"');
  expect((await both(player.select(message, 'drink', ['ale'])))[1].values).toEqual(['ale']);
});

test('autocomplete takes 25 choices and nothing else', async () => {
  const { channel, player, both, callBack } = await openGame();
  const [handle, interaction] = await both(player.autocomplete(channel, 'look', 'what', { what: 'ke' }));
  const choices = (count) => many(count, (n) => ({ name: interaction.options.getFocused(), value: `${n}` }));
  await expect(interaction.respond(choices(26))).rejects.toMatchObject({ code: 50035 });
  await expect(callBack(interaction, 5)).rejects.toMatchObject({ code: 50035 });
  await interaction.respond(choices(25));
  expect(handle.choices[24]).toEqual({ name: 'ke', value: '24' });
});

test('a modal follows the rules, is filled in, and cannot answer a modal', async () => {
  const { look, player, both, callBack } = await openGame();
  const [opener, interaction] = await look();
  const six = many(6, (n) => input('Name', { custom_id: `${n}` }));
  for (const bad of [form(), form(input('a'.repeat(46))), form(input('a'), input('b')), form(...six)]) {
    await expect(callBack(interaction, 9, bad)).rejects.toMatchObject({ code: 50035 });
  }
  await interaction.showModal(form(input('Name'), input('Title', { custom_id: 'title', required: false })));
  expect(() => player.submit(opener, {})).toThrow('"Name" needs 1 to 4000');
  const [, submit] = await both(player.submit(opener, { Name: 'Pip' }));
  expect(['name', 'title'].map((id) => submit.fields.getTextInputValue(id))).toEqual(['Pip', '']);
  await expect(callBack(submit, 9, form(input('Name')))).rejects.toMatchObject({ code: 50035 });
});
