// Run it with DISCORD_TOKEN and ANTHROPIC_API_KEY set:
// npx tsx --conditions=stageflag-source examples/existing-bot/main.ts

import { Client } from 'discord.js';
import { claude, createEngine } from 'stageflag';
import { intents, partials } from 'stageflag/discord';
import booth from './scenario.ts';
import { setUp } from './set-up.ts';

const engine = await createEngine({ scenarios: [booth], model: claude() });
const client = new Client({ intents, partials });
const plugin = setUp(client, engine);

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, async () => {
    await engine.stop();
    await plugin.close();
    await engine.close();
    await client.destroy();
  });
}

await client.login(process.env.DISCORD_TOKEN);
