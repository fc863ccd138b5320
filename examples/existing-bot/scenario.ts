import { defineWorld } from 'stageflag';

const booth = defineWorld({
  name: 'booth',
  premise: 'A fortune teller works a booth at the fair, and reads only for those who have paid.',
  roles: {
    seer: {
      name: 'Madame Zofia',
      description: 'Grand, vague and short of money.',
      greeting: 'Sit. The cards have been expecting you, and so has my rent.',
    },
  },
  player: { flags: ['paid'] },
});

const CARDS = ['The Tower', 'The Star', 'The Fool', 'The Moon'];

const pay = booth.button({
  name: 'pay',
  label: 'Pay a coin',
  emoji: '🪙',
  enabledWhen: '!paid',
  setFlags: ['paid'],
  event: '{{ user }} puts a coin on the table.',
});

const drawCard = booth.tool({
  name: 'draw_card',
  description: 'Draw a card for {{ user }}, who has paid for a reading.',
  emoji: '🔮',
  when: 'paid',
  setFlags: ['!paid'],
  run: (_e, chat) => {
    const card = CARDS[chat.roll('1d4').total - 1] ?? 'A blank card';
    chat.appTrigger('card_drawn', card);
    return card;
  },
});

export default booth.scenario([pay, drawCard]);
