import { copyAsJson, type Json } from '../rules/json.ts';
import type { MessageKind } from '../scenario/part.ts';
import type { MessageOptions, ScriptChat, SecretOptions, StoryOptions } from '../scenario/script.ts';
import { countMessage, withProgress } from '../state/state.ts';
import { checkText, post, roleOf } from './messages.ts';
import { type Firing, writer } from './scope.ts';
import type { Table } from './table.ts';

function oweReply(firing: Firing): void {
  firing.state = withProgress(firing.state, { replyOwed: true });
}

function note(firing: Firing, text: string, { narrate = false }: MessageOptions = {}): void {
  post(firing, { kind: 'note', text, narrate });
}

function instructions(firing: Firing, text: string, { narrate = false }: MessageOptions = {}): void {
  post(firing, { kind: 'instructions', text, narrate });
}

function secret(firing: Firing, text: string, { narrate = false, to }: SecretOptions = {}): void {
  post(firing, { kind: 'secret', text, narrate, to: to === undefined ? undefined : roleOf(firing.table, to).key });
}

function event(firing: Firing, text: string, { narrate = true }: MessageOptions = {}): void {
  if (post(firing, { kind: 'event', text, narrate })) oweReply(firing);
}

function story(firing: Firing, prompt: string, { narrate, maxTokens, maxSentences }: StoryOptions = {}): void {
  if (!checkText(firing.table, prompt).trim()) return;
  firing.draft.telling.push({ do: 'story', prompt, cue: firing.cue, narrate, maxTokens, maxSentences });
  oweReply(firing);
}

function roleMessage(firing: Firing, role: string, text: string): void {
  const { key, name } = roleOf(firing.table, role);
  if (!post(firing, { kind: 'character', role: key, speaker: name, text })) return;
  firing.state = { ...countMessage(firing.state), lastSpeaker: key };
}

function appTrigger(firing: Firing, name: string, ...args: Json[]): void {
  const { immediate } = firing.draft;
  post(firing, { kind: 'appTrigger', text: name, arguments: copyAsJson(args, 'An app trigger'), immediate });
}

function sound(firing: Firing, source: string | URL, { method }: { method?: string } = {}): void {
  post(firing, { kind: 'sound', text: String(source), immediate: firing.draft.immediate && method !== 'insert' });
}

/** The methods of `chat` that add to the transcript. */
export function messageMethods(table: Table): Pick<ScriptChat, MessageKind | 'roleMessage' | 'appTrigger' | 'sound'> {
  return {
    note: writer(table, 'chat.note', note),
    instructions: writer(table, 'chat.instructions', instructions),
    secret: writer(table, 'chat.secret', secret),
    event: writer(table, 'chat.event', event),
    story: writer(table, 'chat.story', story),
    roleMessage: writer(table, 'chat.roleMessage', roleMessage),
    appTrigger: writer(table, 'chat.appTrigger', appTrigger),
    sound: writer(table, 'chat.sound', sound),
  };
}
