import { readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { type Command, Option } from 'commander';

/** The settings that have a flag, with the variable behind each. Secrets have none, since flags show in `ps`. */
const FLAGS = {
  replyModel: ['--reply-model <id>', 'STAGEFLAG_REPLY_MODEL', 'the model that plays the characters'],
  inferenceModel: ['--inference-model <id>', 'STAGEFLAG_INFERENCE_MODEL', 'the model that picks actions'],
  store: ['--store <url>', 'STAGEFLAG_STORE', 'sqlite:path, redis://host or memory:'],
  serverCap: ['--server-cap <dollars>', 'STAGEFLAG_SERVER_CAP', 'the most that one server may spend in a day'],
  totalCap: ['--total-cap <dollars>', 'STAGEFLAG_TOTAL_CAP', 'the most that all servers may spend in a day'],
} as const;

/** Fills the environment's gaps from `.env` in the current folder, if there is one. */
export function readEnvFile(): void {
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return;
  // `process.loadEnvFile` would make a byte-order mark part of the first name.
  const values = parseEnv(new TextDecoder().decode(readFileSync('.env')));
  for (const [name, value] of Object.entries(values)) if (value) process.env[name.trim()] ||= value;
}

/** Gives a command flags for some settings. A flag sets its variable, so child processes see it too. */
export function addSettings(command: Command, ...names: (keyof typeof FLAGS)[]): Command {
  for (const name of names) {
    const [flags, variable, description] = FLAGS[name];
    const option = new Option(flags, `${description} (${variable})`);
    command.addOption(option).on(`option:${option.name()}`, (value: string) => {
      process.env[variable] = value;
    });
  }
  return command;
}

/** A variable's value. A blank one counts as not set. */
export function setting(variable: string): string | undefined {
  return process.env[variable]?.trim() || undefined;
}
