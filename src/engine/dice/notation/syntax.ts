/** What a dice expression is made of. Every part knows the column, counted from 1, at which it stands. */
import { InputError } from '../../errors.js';
import { printable } from '../../words.js';

export const NOTATION_LIMITS = { length: 500, nesting: 20, steps: 5e6 } as const;

export type Comparison = '=' | '<>' | '<' | '<=' | '>' | '>=';
export type Operator = '+' | '-' | '*' | '/';
export const FUNCTIONS = ['floor', 'ceil', 'round', 'abs'] as const;

export interface ComparePoint {
  is: Comparison;
  value: number;
  column: number;
}

/** How many to keep or drop at each end. Each looks at all the dice, and a die counts if none of them drops it. */
export type Selection = Partial<Record<'kh' | 'kl' | 'dh' | 'dl', number>>;

/** What dice and groups both take. */
export interface Reading {
  select: Selection;
  success?: ComparePoint;
  failure?: ComparePoint;
}

/** The modifiers apply in the order of these fields and then those of `Reading`, however they were typed. */
export interface Term extends Reading {
  kind: 'dice';
  column: number;
  count: number;
  sides: number | 'F' | 'F.1';
  min?: number;
  max?: number;
  explode?: { on: ComparePoint; compounds: boolean; penetrates: boolean };
  reroll?: { on: ComparePoint; once: boolean };
}

export interface Group extends Reading {
  kind: 'group';
  column: number;
  parts: Expression[];
}

export type Expression =
  | Term
  | Group
  | { kind: 'number'; column: number; value: number }
  | { kind: 'function'; column: number; name: (typeof FUNCTIONS)[number] | 'negate'; parts: [Expression] }
  | { kind: 'operation'; column: number; operator: Operator; parts: [Expression, Expression] };

export interface Parsed {
  /** As it was typed, which is what columns count in. */
  source: string;
  /** The expression alone, in one spelling: lower case, no spaces, plain signs. */
  text: string;
  expression: Expression;
}

/** Text that cannot be used as dice. */
export class NotationError extends InputError {
  constructor(
    readonly source: string,
    readonly column: number,
    readonly reason: string,
  ) {
    const shown = printable(source.length > 80 ? `${source.slice(0, 77)}...` : source);
    super(`In '${shown}', at column ${column}: ${reason}`);
  }
}

export function matches({ is, value }: ComparePoint, face: number): boolean {
  if (face === value) return is.includes('=');
  return is.includes(face < value ? '<' : '>');
}

export const selects = ({ select }: Reading): boolean => Object.keys(select).length > 0;

/** An expression and everything in it, from left to right. */
export const within = (expression: Expression): Expression[] => [
  expression,
  ...('parts' in expression ? expression.parts.flatMap(within) : []),
];
