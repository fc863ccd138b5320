import type { Condition } from '../rules/condition.ts';
import type { Pattern } from '../rules/pattern.ts';
import type { Template } from '../rules/template.ts';
import type { Argument } from './arguments.ts';
import type {
  Approver,
  ButtonLook,
  ConditionDefinition,
  Delivery,
  Display,
  EventDefinition,
  PartDefinition,
  Style,
  TextDefinition,
  Timing,
  UsableBy,
} from './definition.ts';
import type { Listener, SecretOptions, StoryOptions } from './script.ts';

export const MESSAGE_KINDS = ['note', 'instructions', 'secret', 'event', 'story'] as const;
export type MessageKind = (typeof MESSAGE_KINDS)[number];

export type Test = { source: string; condition: Condition } | Exclude<ConditionDefinition, string>;
export type Text = Template | Exclude<TextDefinition, string>;

/** A word, already folded, or a pattern. */
export type Key = string | Pattern;
export type Lore = { keys: Key[]; secondaryKeys: Key[]; scanDepth: number; order: number };

/** The one normal form. Actions, tools, events, buttons and contexts differ only in who decides that they fire. */
export type Part = {
  kind: PartDefinition['kind'];
  name: string;
  /** Made by `setActions`, not declared. */
  runtime: boolean;
  /** For a context, its text. */
  description: Text;
  shortDescription?: Text;
  notes?: string;
  arguments: Argument[];

  when?: Test;
  match: Pattern[];
  role?: string;
  once: boolean | 'player';
  styles?: readonly Style[];
  disabled: boolean;
  after?: EventDefinition['after'];
  probability?: number;
  lore?: Lore;

  setFlags: string[];
  contexts: { text: Text; when?: Test; role?: string }[];
  messages: ({ kind: MessageKind; text: Text } & SecretOptions & StoryOptions)[];
  run?: Listener;
  trigger: string[];
  activates: string[];
  cancelReply: boolean;
  external: boolean;

  /** Parts that no timing fires are `manual`. */
  timing: Timing | 'timer';
  layer: string;
  finalLayer: boolean;

  display: Display;
  emoji?: string;
  delivery: Delivery;
  approval?: Approver;
  reply: boolean;

  usableBy: UsableBy;
  /** Whether it is a tool that gets a slash command of its own. */
  command: boolean;
  button?: Pick<ButtonLook, 'emoji' | 'style'> & { label: Text; enabledWhen?: Test };
};
