import { findWord, fold } from '../rules/words.ts';
import type { Role } from '../scenario/compile-role.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { rolesOnStage, type State } from './state.ts';

/** Where two names start at the same place, the longer is meant: "Lady Grey", not the other Lady. */
function firstNamed(roles: Role[], text: string): Role | undefined {
  const folded = fold(text);
  const mentions = roles.flatMap((role) => role.aliases.map((alias) => ({ role, alias, at: findWord(folded, alias) })));
  return mentions.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at || b.alias.length - a.alias.length)[0]?.role;
}

/** Who would reply to this message now. With nobody on stage, no one. */
export function chooseSpeaker(
  scenario: Scenario,
  state: State,
  message?: { text: string; replyTo?: string },
): Role | undefined {
  const roles = rolesOnStage(scenario, state);
  if (roles.length < 2) return roles[0];
  const byKey = (key: string | undefined): Role | undefined => roles.find((role) => role.key === key);
  return (
    byKey(state.forcedSpeaker) ??
    byKey(message?.replyTo) ??
    firstNamed(roles, message?.text ?? '') ??
    byKey(state.lastSpeaker) ??
    roles[0]
  );
}
