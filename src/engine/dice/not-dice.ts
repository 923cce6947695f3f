import { ContractError } from '../errors.js';
import { isObject } from '../plain-data.js';
import { quoted } from '../words.js';

export function notDice(given: unknown): never {
  const isPool = isObject(given) && 'keepHighest' in given;
  const cause = isPool ? 'a pool, which needs .sum(), .count() or .sorted()' : quoted(given);
  throw new ContractError(`Expected dice, such as die(6) or pool(3, die(6)).sum(); got ${cause}.`);
}
