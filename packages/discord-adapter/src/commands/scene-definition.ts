import { ApplicationCommandOptionType as Type } from 'discord.js';
import { type Scenario, STYLES } from '#core';
import { LISTENS } from '../memo.ts';
import { choiceOf, type Definition, define, fitsAsChoices, type Option } from './definition.ts';

function text(name: string, description: string, more: Partial<Option> = {}): Option {
  return { type: Type.String, name, description, ...more };
}

function oneOf(name: string, description: string, values: readonly string[]): Option {
  return text(
    name,
    description,
    fitsAsChoices([...values]) ? { choices: values.map(choiceOf) } : { autocomplete: true },
  );
}

function subcommand(name: string, description: string, ...options: Option[]): Option {
  return { type: Type.Subcommand, name, description, options };
}

export function sceneDefinition(name: string, scenarios: readonly Scenario[], inDms: boolean): Definition {
  const subcommands = [
    subcommand(
      'start',
      'Start a scene in this channel',
      {
        ...oneOf(
          'scenario',
          'What to play',
          scenarios.map((scenario) => scenario.name),
        ),
        required: scenarios.length > 1,
      },
      oneOf('style', "How the characters write, in place of the scenario's style", STYLES),
      oneOf('listen', 'Answer all messages, or only mentions, replies and names', LISTENS),
    ),
    subcommand('pause', 'Stop replies and timers until the scene is resumed'),
    subcommand('resume', 'Go on with a paused or ended scene'),
    subcommand('end', 'End the scene'),
    subcommand('undo', 'Take back the last turn, and all that it changed'),
    subcommand('retry', 'Write the newest reply again, with the same dice'),
    subcommand(
      'flags',
      'See or change the flags and variables',
      text('set', 'Flags to set, or to unset with !, separated by commas', { autocomplete: true }),
      text('variable', 'A variable to change', { autocomplete: true }),
      text('value', "The variable's new value"),
      { type: Type.User, name: 'player', description: 'Whose own flags and variables are meant' },
    ),
    subcommand('inspect', 'See what was offered, picked and fired in the last turn, and why'),
    subcommand(
      'summary',
      'Read or edit what is remembered of old messages',
      { type: Type.Boolean, name: 'edit', description: 'Open it for editing' },
      text('character', "Whose memory is meant, if not everyone's", { autocomplete: true }),
      { type: Type.Boolean, name: 'secret', description: 'Edit what only that character knows' },
    ),
    subcommand('usage', 'See the tokens and dollars that have been used'),
    subcommand(
      'export',
      'Download the transcript',
      oneOf('format', 'Markdown is safe to share; JSON holds the secrets too', ['markdown', 'json']),
    ),
    subcommand('join', 'Join the scene'),
    subcommand('leave', 'Leave the scene. What you hold is kept for your return'),
    subcommand(
      'persona',
      'Play under another name. Give no name to be yourself again',
      text('name', 'What the characters call you', { max_length: 80 }),
      text('description', 'What they see and know of you', { max_length: 1000 }),
    ),
    subcommand('forget-me', 'Erase for good all that you said and hold, in every scene of this server'),
  ];
  return define(name, 'Run or join the roleplay scene in this channel', subcommands, inDms);
}

export function triggerDefinition(name: string, inDms: boolean): Definition {
  const options = [
    text('name', 'What to fire', { required: true, autocomplete: true }),
    text('arguments', 'As in sides=20; why=luck. Leave it out to be asked'),
  ];
  return define(name, 'Fire an action, tool, event or button by hand', options, inDms);
}
