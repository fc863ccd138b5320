export type Operator = '==' | '!=' | '<' | '<=' | '>' | '>=';
export type Variable = { type: 'variable'; name: string; column: number };
export type Literal = { type: 'literal'; value: string | number | boolean | null; column: number };

/** A leaf of a condition. A variable on its own asks whether it is truthy. */
export type Term =
  | { type: 'flag'; name: string; column: number }
  | Variable
  | { type: 'compare'; left: Variable; operator: Operator; right: Variable | Literal };

export type Condition = Term | { type: 'not'; inner: Condition } | { type: 'all' | 'any'; inner: Condition[] };

/** `undefined` is "cannot be known", as for a per-player flag in a button that is drawn for everyone. */
export type Truth = boolean | undefined;

export type Facts = {
  flag(name: string): Truth;
  /** `undefined` in place of the box is "cannot be known". */
  variable(name: string): { value: unknown } | undefined;
};

function compare(left: unknown, operator: Operator, right: unknown): boolean {
  if (operator === '==') return (left ?? null) === (right ?? null);
  if (operator === '!=') return (left ?? null) !== (right ?? null);
  if (typeof left !== 'number' || typeof right !== 'number') return false;
  return { '<': left < right, '<=': left <= right, '>': left > right, '>=': left >= right }[operator];
}

export function evaluate(condition: Condition, facts: Facts): Truth {
  switch (condition.type) {
    case 'flag':
      return facts.flag(condition.name);
    case 'variable': {
      const known = facts.variable(condition.name);
      return known && Boolean(known.value);
    }
    case 'compare': {
      const left = facts.variable(condition.left.name);
      const right = condition.right.type === 'literal' ? condition.right : facts.variable(condition.right.name);
      return left && right && compare(left.value, condition.operator, right.value);
    }
    case 'not': {
      const inner = evaluate(condition.inner, facts);
      return inner === undefined ? undefined : !inner;
    }
    default: {
      const decisive = condition.type === 'any';
      const truths = condition.inner.map((inner) => evaluate(inner, facts));
      if (truths.includes(decisive)) return decisive;
      return truths.includes(undefined) ? undefined : !decisive;
    }
  }
}

export function termsOf(condition: Condition): Term[] {
  return 'inner' in condition ? [condition.inner].flat().flatMap(termsOf) : [condition];
}
