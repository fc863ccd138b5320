// A bot from before it had a scenario: /coin flips a coin, and a button flips again. It knows nothing of stageflag.

import { ActionRowBuilder, ButtonBuilder, ButtonStyle, type Client, Events, type Interaction } from 'discord.js';

export const commands = [{ name: 'coin', description: 'Flip a coin' }];

const again = new ButtonBuilder().setCustomId('flip').setLabel('Again').setStyle(ButtonStyle.Primary);

async function answer(interaction: Interaction): Promise<void> {
  const flip = {
    content: Math.random() < 0.5 ? 'Heads.' : 'Tails.',
    components: [new ActionRowBuilder<ButtonBuilder>().addComponents(again)],
  };
  if (interaction.isChatInputCommand() && interaction.commandName === 'coin') await interaction.reply(flip);
  if (interaction.isButton() && interaction.customId === 'flip') await interaction.update(flip);
}

export function addCoin(client: Client): void {
  client.on(Events.InteractionCreate, (interaction) => answer(interaction).catch(console.error));
}
