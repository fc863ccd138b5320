import assert from 'node:assert/strict';
import { test } from 'node:test';
import { call, rehearse } from 'stageflag/testing';
import { inn } from './inn.ts';

test('a scene is left with a timer and an approval pending, and no clean-up', async () => {
  const scene = await rehearse(
    inn.scenario([
      inn.event({ name: 'bell', timing: 'timer', after: { seconds: 3600 } }),
      inn.tool({ name: 'bet', description: 'x', run: (_, chat) => chat.variables.pot++ }),
      inn.tool({ name: 'rob', description: 'x', approval: 'player' }),
    ]),
  );
  await scene.say('Ana', 'Hello.', { reply: [call('bet'), call('rob')] });
  assert.deepEqual([scene.variables.pot, scene.calls[1]?.status], [1, 'awaiting']);
});
