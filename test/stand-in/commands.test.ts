import { expect, test } from 'vitest';
import { many, openBareTable } from './table.ts';

const command = (fields) => ({ name: 'roll', description: 'Rolls.', ...fields });
const option = (name, fields) => ({ type: 3, name, description: 'A value.', ...fields });
const choices = (count, size = 1) => many(count, (n) => ({ name: `${n}`.padEnd(size), value: `${n}`.padEnd(size) }));

test.each([
  ['a capital', { name: 'rollDice' }],
  ['a dot', { name: 'dice.roll' }],
  ['a name of 33', { name: 'a'.repeat(33) }],
  ['no description', { description: '' }],
  ['a description of 101', { description: 'a'.repeat(101) }],
  ['26 options', { options: many(26, (n) => option(`o${n}`)) }],
  ['an option twice', { options: [option('a'), option('a')] }],
  ['optional before required', { options: [option('a'), option('b', { required: true })] }],
  ['26 choices', { options: [option('a', { choices: choices(26) })] }],
  ['text choices for a number', { options: [option('a', { type: 4, choices: choices(1) })] }],
  ['choices with autocomplete', { options: [option('a', { choices: choices(1), autocomplete: true })] }],
  ['a subcommand in a subcommand', { options: [option('a', { type: 1, options: [option('b', { type: 1 })] })] }],
  ['a subcommand beside a value', { options: [option('a', { type: 1 }), option('b')] }],
  ['over 8,000 characters', { options: many(2, (n) => option(`o${n}`, { choices: choices(25, 100) })) }],
])('refuses a command with %s', async (_name, fields) => {
  const { discord, client } = await openBareTable();
  await expect(client.application.commands.create(command(fields))).rejects.toMatchObject({ code: 50035 });
  expect(discord.commands()).toEqual([]);
});

test('creating upserts by name, and a bulk overwrite erases the rest of its scope', async () => {
  const { discord, client, guild } = await openBareTable();
  const { commands } = client.application;
  const sent = command({ options: [option('sides', { required: false })] });
  const first = await commands.create(command());
  const second = await commands.create(sent);
  expect(second.id).toBe(first.id);
  expect(second.equals({ ...sent, integrationTypes: [0] })).toBe(true);
  await commands.edit(first, { description: 'Throws.' });
  expect(discord.commands()).toMatchObject([{ description: 'Throws.', options: [{ name: 'sides' }] }]);
  await commands.create(command({ name: 'würfel' }), guild.id);
  await commands.set([command({ name: 'ping' }), { type: 2, name: 'Look At' }]);
  expect(discord.commands(guild).map(({ name }) => name)).toEqual(['würfel', 'ping', 'Look At']);
  await expect(commands.delete(first)).rejects.toMatchObject({ code: 10063 });
  await commands.delete((await commands.fetch()).first());
  expect(discord.commands()).toHaveLength(1);
});

test('there are a hundred commands at most, and two hundred creates', async () => {
  const { commands } = (await openBareTable()).client.application;
  const hundred = (prefix) => many(100, (n) => command({ name: prefix + n }));
  await commands.set(hundred('a'));
  await expect(commands.create(command())).rejects.toMatchObject({ code: 30032 });
  await commands.set(hundred('a'));
  await commands.set(hundred('b'));
  await expect(commands.set([command()])).rejects.toMatchObject({ code: 30034 });
});

test('a player can send only what is registered for them, unless forced', async () => {
  const { client, channel, gm, player, next } = await openBareTable();
  const options = [option('sides', { type: 4, required: true, max_value: 20 }), option('for', { type: 6 })];
  await client.application.commands.create(
    command({ defaultMemberPermissions: ['ManageChannels'], options: [option('die', { type: 1, options })] }),
  );
  expect(() => gm.command(channel, 'dance')).toThrow('no command /dance');
  expect(() => gm.command(channel, 'roll')).toThrow('Choose from: die');
  expect(() => gm.command(channel, 'roll die')).toThrow('needs the option "sides"');
  expect(() => gm.command(channel, 'roll die', { sides: 21 })).toThrow('at most 20');
  expect(() => gm.command(channel, 'roll die', { sides: 'six' })).toThrow('whole number');
  expect(() => gm.command(channel, 'roll die', { sides: 6, luck: 1 })).toThrow('no option "luck"');
  expect(() => player.command(channel, 'roll die', { sides: 6 })).toThrow('Pip may not use /roll');

  gm.command(channel, 'roll die', { sides: '6', for: player });
  const used = await next('interactionCreate');
  expect([used.options.getSubcommand(), used.options.getInteger('sides')]).toEqual(['die', 6]);
  expect(used.options.getMember('for').displayName).toBe('Pip');
  expect(used.memberPermissions.has('ManageChannels')).toBe(true);
  player.command(channel, 'roll die', { sides: 99, for: '@Gwen' }, { force: true });
  const forced = await next('interactionCreate');
  expect([forced.memberPermissions.has('ManageChannels'), forced.options.getUser('for').id]).toEqual([false, gm.id]);
});
