import { defineWorld, z } from 'stageflag';
import { defineCases } from 'stageflag/testing';

const inn = defineWorld({
  name: 'inn',
  roles: { host: { name: 'Odile' } },
  flags: ['pose.sitting'],
  player: { variables: { gold: z.int().default(1) } },
  layers: ['trade'],
});
const pay = inn.action({ name: 'pay', description: 'Pay.', arguments: { gold: z.int(), to: inn.playerArgument() } });
const messages = [{ player: 'Ana', text: 'Hello.' }];

defineCases(inn.scenario([pay]), [
  { messages, flags: ['pose.sitting', '!pose'], variables: { gold: 2 }, expect: { trade: 'pay', default: null } },
  { messages, expect: { trade: { action: 'pay', arguments: { to: 'Ana' } } } },
  // @ts-expect-error action
  { messages, expect: { trade: 'paye' } },
  // @ts-expect-error layer
  { messages, expect: { trad: null } },
  // @ts-expect-error argument
  { messages, expect: { trade: { action: 'pay', arguments: { gold: 'two' } } } },
  // @ts-expect-error flag
  { messages, flags: ['pose.siting'], expect: {} },
  // @ts-expect-error variable
  { messages, variables: { glod: 2 }, expect: {} },
  // @ts-expect-error role
  { messages: [{ role: 'hots', text: 'Hello.' }], expect: {} },
]);
