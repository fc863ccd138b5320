import { dungeon } from './world.ts';

export const claimTitle = dungeon.tool({
  name: 'claim_title',
  description: 'When {{ user }} claims the title of champion, as their reward.',
  shortDescription: 'Take the Champion role on this server',
  when: 'place.vault && champion',
  once: 'player',
  // A role on the server is beyond the reach of undo, so undo stops here.
  external: true,
  reply: false,
  button: { label: 'Claim title', emoji: '👑', style: 'success' },
  run: async (e, chat) => {
    const hero = e.player ?? chat.refuse('Only a hero can claim it.');
    // If this throws, the firing is dropped with its `once` mark, and the hero can try again.
    await chat.host.grantChampionRole(chat.origin.serverId, hero.id);
    return `${hero.name} is now a Champion of the Salt Crypt.`;
  },
});

// `chat.end()` takes the buttons away, so the game stays open for a while after it is won.
export const vaultCloses = dungeon.event({
  name: 'vault_closes',
  timing: 'timer',
  after: { seconds: 10 * 60, sinceFlag: 'place.vault' },
  note: { text: 'The champions climb into the daylight, and the salt closes behind them.', narrate: true },
  run: (_e, chat) => chat.end(),
});
