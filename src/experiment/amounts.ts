import { InputError } from '../engine/errors.js';
import { readNumber } from '../engine/rules.js';
import { grouped, quoted } from '../engine/words.js';

const SUFFIXES: Record<string, number> = { k: 3, m: 6, b: 9, g: 9 };

/** Shifts the decimal point in the text, since 1.1 × 1000 is not 1100 in doubles. */
function scaled(digits: string, power: number): number | undefined {
  const value = readNumber(digits);
  if (value === undefined) return undefined;
  const [mantissa, exponent] = value.toExponential().split('e');
  return Number(`${mantissa}e${Number(exponent) + power}`);
}

/** Takes 1e6, 1000000, 1_000_000, 1,000,000, 10k and 2.5M. */
export function readCount(what: string, given: unknown, most: number, least = 1): number {
  const text = String(given).trim();
  if (typeof given === 'string' && /^[1-9]\d{0,2}\.\d{3}$/.test(text)) {
    throw new InputError(
      `${what} is ${quoted(text)}, which could be a decimal or thousands. Write it without the dot.`,
    );
  }
  const plain = /^\d{1,3}([,\s'’]\d{3})+$/.test(text) ? text.replace(/\D/g, '') : text;
  const [, digits, suffix = ''] = /^(.*?)\s*([kmbg])?$/is.exec(plain) ?? [];
  const count = scaled(digits, SUFFIXES[suffix.toLowerCase()] ?? 0);
  if (count !== undefined && count > most) {
    throw new InputError(`${what} is ${quoted(given)}, past the limit of ${grouped(most)}.`);
  }
  if (count !== undefined && Number.isInteger(count) && count >= least) return count;
  const example = most > 1e5 ? ', such as 1000, 10k or 1e6' : '';
  throw new InputError(`${what} must be a whole number of ${least} or more${example}; got ${quoted(given)}.`);
}

/** Takes 0.001 and 0.1%. */
export function readProportion(given: unknown): number | undefined {
  const text = String(given).trim().replace(/^±/, '');
  return text.endsWith('%') ? scaled(text.slice(0, -1), -2) : readNumber(text);
}

export function readFraction(what: string, given: unknown, [above, below]: [number, number], example: string): number {
  const value = readProportion(given);
  if (value !== undefined && value > above && value < below) return value;
  throw new InputError(`${what} must lie between ${above} and ${below}, such as ${example}; got ${quoted(given)}.`);
}
