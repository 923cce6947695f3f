/** Sums as on paper: a third and two thirds are 1, so equal totals are the same number and floor() is never one off. */
import { spend } from '../budget.js';
import { type Expression, type Group, NotationError, type Operator, type Term } from './syntax.js';

const FRACTION_STEPS = 3;

/** The simplest fraction that is this number, by continued fractions. Where none is found, the number over 1. */
function fractionOf(value: number): [numerator: number, denominator: number] {
  let [earlier, denominator] = [0, 1];
  for (let rest = Math.abs(value); denominator < 2 ** 40; ) {
    const numerator = Math.round(value * denominator);
    if (numerator / denominator === value) return [numerator, denominator];
    rest = 1 / (rest % 1);
    [earlier, denominator] = [denominator, Math.floor(rest) * denominator + earlier];
  }
  return [value, 1];
}

export function operate(operator: Operator, left: number, right: number): number {
  if (Number.isInteger(left) && Number.isInteger(right)) {
    if (operator === '+') return left + right;
    // Adding 0 turns -0 into 0.
    return (operator === '-' ? left - right : operator === '*' ? left * right : left / right) + 0;
  }
  spend(FRACTION_STEPS);
  const [[a, b], [c, d]] = [fractionOf(left), fractionOf(right)];
  if (operator === '/') return (a * d) / (b * c) + 0;
  return (operator === '*' ? a * c : operator === '+' ? a * d + c * b : a * d - c * b) / (b * d) + 0;
}

export const plus = (left: number, right: number): number => operate('+', left, right);

const APPLY = {
  floor: Math.floor,
  ceil: Math.ceil,
  abs: Math.abs,
  round: (value: number) => Math.sign(value) * Math.round(Math.abs(value)),
  negate: (value: number) => -value,
};

type Calculation = Extract<Expression, { kind: 'function' | 'operation' }>;

/** What a function or an operation makes of the values of its parts. */
export function calculate(step: Calculation, source: string, left: number, right: number): number {
  if (step.kind === 'function') return APPLY[step.name](left) + 0;
  if (step.operator === '/' && right === 0) throw new NotationError(source, step.column, 'this can divide by zero.');
  const value = operate(step.operator, left, right);
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  throw new NotationError(source, step.column, 'the total can be too large to hold exactly.');
}

/** The value of an expression whose dice and groups have these totals. */
export function evaluate(expression: Expression, source: string, totalOf: (dice: Term | Group) => number): number {
  if (expression.kind === 'number') return expression.value;
  if (expression.kind === 'dice' || expression.kind === 'group') return totalOf(expression);
  const [left, right] = expression.parts.map((part) => evaluate(part, source, totalOf));
  return calculate(expression, source, left, right);
}
