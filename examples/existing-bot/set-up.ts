// All that the bot needs in order to gain a scenario.

import { type Client, Events } from 'discord.js';
import type { Engine } from 'stageflag';
import { attach, type Plugin } from 'stageflag/discord';
import { addCoin, commands } from './bot.ts';

export function setUp(client: Client, engine: Engine): Plugin {
  addCoin(client);

  const plugin = attach(client, engine, {
    gameMaster: 'Storyteller',
    onAppTrigger: ({ arguments: [card] }) => client.user?.setActivity(`Last drawn: ${card}`),
  });

  client.once(Events.ClientReady, async ({ application }) => {
    // `create` adds one command. `commands.set(list)` would have the scenario's made anew at every start.
    for (const command of commands) await application.commands.create(command).catch(console.error);
  });
  return plugin;
}
