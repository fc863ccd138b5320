import { randomUUID } from 'node:crypto';
import { GatewayCloseCodes, GatewayIntentBits, GatewayOpcodes } from 'discord.js';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import { applicationPayload, guildCreatePayload } from './payloads.ts';
import { guildsOfBot } from './permissions.ts';
import { announce, type GatewayEvent, type GuildState, type World } from './world.ts';

/** A session that misses more events than this cannot be resumed. */
const REPLAYABLE = 2000;

interface Session {
  socket: WebSocket | undefined;
  intents: number;
  shard: [id: number, count: number];
  sequence: number;
  /** The latest frames, by sequence number. */
  frames: Map<number, string>;
}

export type Sessions = Map<string, Session>;

const identify = z.object({
  token: z.string(),
  intents: z.int(),
  shard: z.tuple([z.int().min(0), z.int().min(1)]).default([0, 1]),
});
const resume = z.object({ token: z.string(), session_id: z.string(), seq: z.int() });
const frame = z.object({ op: z.int(), d: z.unknown() });

export function gatewayUrl(world: World): string {
  return world.origin.replace('http', 'ws');
}

export function broadcast(sessions: Sessions, event: GatewayEvent): void {
  for (const session of sessions.values()) {
    if (!serves(session, event.guild) || (event.intent && !(session.intents & event.intent))) continue;
    const readsContent = session.intents & GatewayIntentBits.MessageContent;
    send(session, event.name, readsContent ? event.data : (event.withoutContent ?? event.data));
  }
}

export function accept(world: World, sessions: Sessions, socket: WebSocket): void {
  socket.on('error', () => socket.terminate());
  socket.on('message', (text) => {
    try {
      const { op, d } = frame.parse(JSON.parse(String(text)));
      if (op === GatewayOpcodes.Heartbeat) socket.send(JSON.stringify({ op: GatewayOpcodes.HeartbeatAck }));
      if (op === GatewayOpcodes.Identify) openSession(world, sessions, socket, identify.parse(d));
      if (op === GatewayOpcodes.Resume) resumeSession(world, sessions, socket, resume.parse(d));
    } catch {
      socket.close(GatewayCloseCodes.DecodeError, 'Error while decoding payload.');
    }
  });
  socket.on('close', (code) => {
    for (const [id, session] of sessions) {
      if (session.socket !== socket) continue;
      session.socket = undefined;
      if (code === 1000 || code === 1001) sessions.delete(id);
    }
    announce(world, { type: 'gateway' });
  });
  socket.send(JSON.stringify({ op: GatewayOpcodes.Hello, d: { heartbeat_interval: 41_250 } }));
}

export function drop(sessions: Sessions, resumable: boolean): void {
  for (const session of sessions.values()) {
    session.socket?.close(resumable ? GatewayCloseCodes.UnknownError : GatewayCloseCodes.SessionTimedOut);
    session.socket = undefined;
  }
  if (!resumable) sessions.clear();
}

function openSession(world: World, sessions: Sessions, socket: WebSocket, request: z.infer<typeof identify>): void {
  const { intents, shard } = request;
  const objection = objectionTo(world, request);
  if (objection) {
    socket.close(...objection);
    return;
  }
  const id = randomUUID();
  const session: Session = { socket, intents, shard, sequence: 0, frames: new Map() };
  sessions.set(id, session);
  const guilds = guildsOfBot(world).filter((guild) => serves(session, guild));
  send(session, 'READY', {
    v: 10,
    user: world.bot,
    application: applicationPayload(world),
    guilds: guilds.map((guild) => ({ id: guild.id, unavailable: true })),
    session_id: id,
    resume_gateway_url: gatewayUrl(world),
    shard,
  });
  if (intents & GatewayIntentBits.Guilds) {
    for (const guild of guilds.filter(({ unavailable }) => !unavailable)) {
      send(session, 'GUILD_CREATE', guildCreatePayload(world, guild));
    }
  }
  announce(world, { type: 'gateway' });
}

function objectionTo(world: World, { token, intents, shard }: z.infer<typeof identify>): [number, string] | undefined {
  if (token !== world.token) return [GatewayCloseCodes.AuthenticationFailed, 'Authentication failed.'];
  if (shard[0] >= shard[1]) return [GatewayCloseCodes.InvalidShard, 'Invalid shard.'];
  if (world.options.messageContent === false && intents & GatewayIntentBits.MessageContent) {
    return [GatewayCloseCodes.DisallowedIntents, 'Disallowed intent(s).'];
  }
  return undefined;
}

function resumeSession(world: World, sessions: Sessions, socket: WebSocket, request: z.infer<typeof resume>): void {
  const session = sessions.get(request.session_id);
  if (request.token !== world.token || !session || session.sequence - request.seq > REPLAYABLE) {
    socket.send(JSON.stringify({ op: GatewayOpcodes.InvalidSession, d: false }));
    return;
  }
  session.socket = socket;
  for (const [sequence, text] of session.frames) if (sequence > request.seq) socket.send(text);
  send(session, 'RESUMED', {});
  announce(world, { type: 'gateway' });
}

function serves({ shard: [id, count] }: Session, guild: GuildState | undefined): boolean {
  return id === (guild ? Number((BigInt(guild.id) >> 22n) % BigInt(count)) : 0);
}

function send(session: Session, name: string, data: object): void {
  const text = JSON.stringify({ op: GatewayOpcodes.Dispatch, t: name, s: ++session.sequence, d: data });
  session.frames.set(session.sequence, text);
  session.frames.delete(session.sequence - REPLAYABLE);
  session.socket?.send(text);
}
