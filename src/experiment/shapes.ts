/** Plain JavaScript files get no help from types, so their definitions are checked when they are loaded. */
import { unknownName } from '../engine/names.js';
import { isObject } from '../engine/plain-data.js';
import type { Rule } from '../engine/rules.js';
import { whyNotTracks } from '../engine/tracks.js';
import { quoted } from '../engine/words.js';
import { isSolved } from '../strategies/catalogue.js';

const GAME_KEYS =
  'name title about unit actionName rules presets metrics tracks objective check howToPlay setup strategies'.split(' ');
const STRATEGY_KEYS = ['name', 'about', 'params', 'setup'];

function whyNotRules(rules: unknown, kind: string): string | undefined {
  for (const [name, rule] of Object.entries((rules ?? {}) as Record<string, Rule>)) {
    if (typeof rule?.read !== 'function') {
      return `Declare the ${kind} ${name} with integer(), decimal(), flag(), choice(), integers() or dice().`;
    }
    if (!/^\p{L}[\p{L}\d_]*$/u.test(name)) return `The name of the ${kind} ${quoted(name)} must be letters and digits.`;
    if (rule.read(rule.default) === undefined) return `The default of the ${kind} ${name} must be ${rule.expects}.`;
  }
  return undefined;
}

function unknownKey(definition: object, known: readonly string[]): string | undefined {
  const key = Object.keys(definition).find((name) => !known.includes(name));
  return key && unknownName('key', key, known);
}

export function whyNotGame(game: unknown): string | undefined {
  if (!isObject(game) || typeof game.setup !== 'function') {
    return 'A game is `export default defineGame({ name, setup })`. `sim new game` writes one to start from.';
  }
  if (typeof game.name !== 'string' || game.name === '')
    return 'The game needs a name. If this is a strategy, pass it to --strategy.';
  // A game made from a built-in one may have borrowed a solved strategy.
  const strategies = Object.entries(game.strategies ?? {}).filter(
    ([, strategy]) => typeof strategy !== 'string' && !isSolved(strategy),
  );
  const problems = strategies.map(([name, strategy]) => whyNotStrategy(strategy)?.replace(/^/, `Strategy ${name}: `));
  return unknownKey(game, GAME_KEYS) ?? whyNotRules(game.rules, 'rule') ?? whyNotTracks(game) ?? problems.find(Boolean);
}

export function whyNotStrategy(strategy: unknown): string | undefined {
  if (typeof strategy === 'function') return undefined;
  if (!isObject(strategy) || typeof strategy.setup !== 'function') {
    return 'A strategy is `export default defineStrategy({ setup })`. `sim new strategy` writes one to start from.';
  }
  if ('rules' in strategy || 'strategies' in strategy) return 'This is a game, where a strategy is expected.';
  return unknownKey(strategy, STRATEGY_KEYS) ?? whyNotRules(strategy.params, 'parameter');
}
