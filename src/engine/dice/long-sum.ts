import { limits } from '../limits.js';
import { bitsOf, spend } from './budget.js';
import { countingFrom, type Distribution, isWhole } from './distribution.js';

/** Up to this many pairs of totals, listing them is quick. */
const FEW_PAIRS = 20_000;
const BITS_A_STEP = 12;

type Table = Distribution<number>;

const spanOf = ({ outcomes }: Table): number => outcomes[outcomes.length - 1] - outcomes[0];

export const negated = ({ outcomes, weights, total }: Table): Table => ({
  outcomes: outcomes.map((outcome) => 0 - outcome).reverse(),
  weights: weights.toReversed(),
  total,
});

/** The weights side by side in one number, with so many hexadecimal digits for each total from the lowest up. */
function packed(table: Table, digits: number): bigint {
  const slots = new Array<string>(spanOf(table) + 1).fill('0'.repeat(digits));
  for (const [at, outcome] of table.outcomes.entries())
    slots[outcome - table.outcomes[0]] = table.weights[at].toString(16).padStart(digits, '0');
  return BigInt(`0x${slots.join('')}`);
}

/**
 * The sum of two long tables of whole totals, or undefined where listing the pairs serves better. Multiplying the two
 * packed numbers gives every weight of the sum at once, and JavaScript multiplies long numbers far faster than by pairs.
 */
export function longSum(left: Table, right: Table): Table | undefined {
  const pairs = left.outcomes.length * right.outcomes.length;
  const size = spanOf(left) + spanOf(right) + 1;
  if (pairs <= FEW_PAIRS || size >= limits.outcomes || !isWhole(left) || !isWhole(right)) return undefined;
  const total = left.total * right.total;
  const digits = bitsOf(total) / 4;
  const steps = size * (4 + bitsOf(total) / BITS_A_STEP);
  if (steps > 2 * pairs) return undefined;
  spend(steps);
  let product: string;
  try {
    product = (packed(left, digits) * packed(right, digits)).toString(16).padStart(size * digits, '0');
  } catch {
    // Some browsers have no numbers this long.
    return undefined;
  }
  const sums = Array.from({ length: size }, (_, at) => BigInt(`0x${product.slice(at * digits, (at + 1) * digits)}`));
  return countingFrom(left.outcomes[0] + right.outcomes[0], sums, total);
}
