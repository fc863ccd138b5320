import { Client } from 'discord.js';
import { claude, createEngine, openStore } from 'stageflag';
import { attach, intents, partials } from 'stageflag/discord';
import { defineCases, rehearse } from 'stageflag/testing';
import tavern from '../../examples/tavern/scenario.ts';

const scene = await rehearse(tavern);
await scene.say('Ana', 'Have a seat.', { picks: ['sit_down'] });
if (!scene.flags.includes('pose.sitting')) throw new Error('The action did not fire.');

const model = claude({ baseURL: 'http://127.0.0.1:1', apiKey: 'unused' });
const engine = await createEngine({ scenarios: [tavern], model, store: openStore('sqlite:consumer.db') });
await attach(new Client({ intents, partials }), engine).close();
await engine.close();

// @ts-expect-error The types have not decayed to any.
defineCases(tavern, [{ messages: [], expect: { mood: 'warm_upp' } }]);
