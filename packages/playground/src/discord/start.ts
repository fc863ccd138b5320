import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { WebSocketServer } from 'ws';
import type { Discord, DiscordOptions } from './discord.ts';
import { accept, broadcast, drop, type Sessions } from './gateway.ts';
import { deliver } from './messages.ts';
import { commandsIn } from './people/commands.ts';
import { addGuild } from './people/guild.ts';
import { personHandle } from './people/person.ts';
import { reachMessage } from './people/reach.ts';
import { createApp, type Traffic } from './rest/app.ts';
import { createUntil } from './until.ts';
import { createUser, createWorld, findMessage, idOf } from './world.ts';

/**
 * Starts a Discord on a free loopback port. It speaks the REST and gateway protocols to an unmodified discord.js,
 * and refuses what Discord's documentation says that Discord refuses.
 */
export async function startDiscord(options: DiscordOptions = {}): Promise<Discord> {
  // Idle connections are left to the client: closing one just as it is reused would make discord.js send twice.
  const server = createServer({ keepAliveTimeout: 0 }).listen({ port: 0, host: '127.0.0.1', backlog: 4096 });
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const sessions: Sessions = new Map();
  const world = createWorld(options, origin, (event) => broadcast(sessions, event));
  const traffic: Traffic = { requests: [], refusals: [], faults: new Map() };
  const until = createUntil(world, traffic.refusals);
  server.on('request', getRequestListener(createApp(world, traffic).fetch, { overrideGlobalObjects: false }));
  const gateway = new WebSocketServer({ server, maxPayload: 4096 });
  gateway.on('connection', (socket) => accept(world, sessions, socket));

  return {
    api: `${origin}/api`,
    token: world.token,
    bot: world.bot,
    owner: personHandle(world, until, world.owner),
    requests: traffic.requests,
    refusals: traffic.refusals,
    until,
    addGuild: (name, settings) => addGuild(world, until, name, settings?.botPermissions),
    addUser: (name) => personHandle(world, until, createUser(world, name)),
    message: (ref) => findMessage(world, idOf(ref)),
    redeliver(ref) {
      const [channel, message] = reachMessage(world, ref);
      deliver(world, channel, 'MESSAGE_CREATE', message);
    },
    commands: (guild) => commandsIn(world, guild && idOf(guild)),
    file: (key) => world.files.get(key),
    avatarUrl: (hash) => world.avatarUrls.get(hash),
    connections: () => [...sessions.values()].filter(({ socket }) => socket).length,
    fail(fault) {
      traffic.faults.set(fault, fault.times ?? 1);
      return () => void traffic.faults.delete(fault);
    },
    dropGateway: (settings) => drop(sessions, settings?.resumable ?? true),
    onChange(listener) {
      world.listeners.add(listener);
      return () => void world.listeners.delete(listener);
    },
    async close() {
      for (const socket of gateway.clients) socket.terminate();
      gateway.close();
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
