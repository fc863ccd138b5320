import type { Part } from './part.ts';
import type { Literal } from './text.ts';

type NamesWhere<Parts, Shape> = Parts extends Part & Shape ? Parts['name'] : never;
type NamesWith<Parts, Fact extends 'once' | 'required'> = Parts extends Part
  ? [Parts['~checked'][Fact]] extends [never]
    ? never
    : Parts['name']
  : never;

/** The names of a scenario's parts, sorted by what may link to them. */
type Targets<Parts extends Part> = {
  all: Parts['name'];
  fireable: NamesWhere<Parts, { kind: Exclude<Part['kind'], 'context'> }>;
  once: NamesWith<Parts, 'once'>;
  demanding: Literal<NamesWith<Parts, 'required'>>;
};

type InLink<From extends string, Link, To extends Record<keyof Targets<Part>, unknown>> = Link extends [
  infer Field extends string,
  infer Name extends string,
]
  ? Field extends 'once'
    ? Name extends To['once']
      ? never
      : `${From}: unknown flag '_${Name}'. No part '${Name}' has 'once'.`
    : Name extends To['all']
      ? Field extends 'activates'
        ? never
        : Name extends To['demanding']
          ? `${From}.trigger: '${Name}' needs arguments. Call chat.trigger in run.`
          : Name extends To['fireable']
            ? never
            : `${From}.trigger: '${Name}' is a context, which cannot fire.`
      : `${From}.${Field}: unknown part '${Name}'.`
  : never;

type InPart<One, All extends Part> = One extends Part
  ? InLink<One['name'], One['~checked']['links'], Targets<All>>
  : never;

/** The list itself, unless a part has a broken link. A sentence then takes that part's place. */
export type Linked<List extends readonly Part[], All extends Part = List[number]> = [InPart<All, All>] extends [never]
  ? List
  : NoInfer<{ [At in keyof List]: [InPart<List[At], All>] extends [never] ? unknown : InPart<List[At], All> }>;
