import { type APIApplicationCommand, ApplicationCommandType } from 'discord.js';
import { z } from 'zod';
import { parse, refuse } from '../refusal.ts';
import { command } from '../rules/command.ts';
import { areDistinct } from '../rules/text.ts';
import { announce } from '../world.ts';
import type { Call, Route } from './route.ts';

type Draft = z.infer<typeof command>;

export const commandRoutes: Route[] = [
  '/applications/:application/commands',
  '/applications/:application/guilds/:guild/commands',
].flatMap((pattern): Route[] => [
  { method: 'GET', pattern, handle: registered },
  { method: 'POST', pattern, handle: upsert },
  { method: 'PUT', pattern, handle: overwrite },
  { method: 'GET', pattern: `${pattern}/:command`, handle: locate },
  { method: 'PATCH', pattern: `${pattern}/:command`, handle: edit },
  { method: 'DELETE', pattern: `${pattern}/:command`, handle: remove },
]);

function upsert(call: Call): APIApplicationCommand {
  return put(call, complete(call, parse(command, call.body)));
}

function edit(call: Call): APIApplicationCommand {
  const before = locate(call);
  return put(call, complete(call, parse(command, { ...before, ...parse(z.looseObject({}), call.body) }), before.id));
}

function overwrite(call: Call): APIApplicationCommand[] {
  const list = parse(z.array(command), call.body).map((draft) => complete(call, draft));
  save(call, list);
  return list;
}

function remove(call: Call): void {
  const gone = locate(call);
  const rest = registered(call).filter((it) => it !== gone);
  save(call, rest);
}

function put(call: Call, changed: APIApplicationCommand): APIApplicationCommand {
  save(call, [...new Map([...registered(call), changed].map((it) => [it.id, it])).values()]);
  return changed;
}

/** A command keeps its id for as long as it keeps its name and type. */
function complete(call: Call, draft: Draft, knownId?: string): APIApplicationCommand {
  const { world, param } = call;
  const id = knownId ?? registered(call).find((it) => keyOf(it) === keyOf(draft))?.id ?? world.nextId();
  const scope = param('guild') && { guild_id: param('guild'), dm_permission: undefined };
  return { ...draft, ...scope, id, application_id: world.bot.id, version: world.nextId() } as APIApplicationCommand;
}

function save(call: Call, list: APIApplicationCommand[]): void {
  const { world, param } = call;
  if (!areDistinct(list.map(keyOf))) refuse('invalidBody', 'name: Application command names must be unique.');
  for (const type of new Set(list.map((it) => it.type))) {
    const most = type === ApplicationCommandType.ChatInput ? 100 : 15;
    if (list.filter((it) => it.type === type).length > most) refuse('tooManyCommands');
  }
  const scope = param('guild') || 'global';
  const known = new Set(registered(call).map(({ id }) => id));
  const creates = (world.commands.get(scope)?.creates ?? 0) + list.filter(({ id }) => !known.has(id)).length;
  if (creates > 200) refuse('tooManyCreates');
  world.commands.set(scope, { list, creates });
  announce(world, { type: 'commands' });
}

function registered({ world, param }: Call): APIApplicationCommand[] {
  const guild = param('guild');
  if (guild && !world.guilds.get(guild)?.members.has(world.bot.id)) refuse('missingAccess');
  return world.commands.get(guild || 'global')?.list ?? [];
}

function locate(call: Call): APIApplicationCommand {
  return registered(call).find(({ id }) => id === call.param('command')) ?? refuse('unknownCommand');
}

function keyOf({ type, name }: Pick<APIApplicationCommand, 'type' | 'name'>): string {
  return `${type} ${name}`;
}
