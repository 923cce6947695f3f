// How well `search` plays, and what its playouts cost. The games are seeded, so the strength is the same on any machine.
import { execFileSync } from 'node:child_process';
import { simulate } from '../dist/node/index.js';
import { fromRoot } from './measure.js';

const MOST_COST = 1.3;
const PIG = fromRoot('examples/pig.ts');
const own = (name) => fromRoot(`test/games/${name}.ts`);
const percent = (part) => `${(100 * part).toFixed(1)}%`;

const costs = new Map();
function costOf(...words) {
  const key = String(words);
  if (!costs.has(key))
    costs.set(key, JSON.parse(execFileSync(process.execPath, [fromRoot('bench/search-cost.js'), ...words])));
  return costs.get(key);
}

/** Each reads a cell, and gives the figure and whether it meets the bound. */
const share = (least) => (cell) => {
  const { value, low, high } = cell.share;
  return {
    figure: `${percent(value)} (${percent(low)} to ${percent(high)})`,
    target: `≥ ${percent(least)}`,
    met: value >= least,
  };
};
const losses = (most) => (cell) => ({
  figure: `loses ${cell.losses} of ${cell.games}`,
  target: `< ${percent(most)}`,
  met: cell.losses < most * cell.games,
});
const score = (least) => (cell) => {
  const { mean, low, high } = cell.scores[0];
  return {
    figure: `${mean.toFixed(1)} (${low.toFixed(1)} to ${high.toFixed(1)})`,
    target: `≥ ${least}`,
    met: mean >= least,
  };
};

function strengthRow(name, game, strategy, opponent, n, judge) {
  const aim = opponent === undefined ? { maximize: 'score' } : { opponents: [opponent], swapSeats: true };
  const measure = async () => {
    const [cell] = (await simulate({ game, strategies: [strategy], ...aim, n, seed: 1 })).cells;
    const { decision } = costOf(game, strategy, ...(aim.maximize ? ['score'] : []));
    return {
      ...judge(cell),
      detail: `${n.toLocaleString('en')} games, ${(decision / 1000).toPrecision(2)} ms a decision`,
    };
  };
  return ['search', `${name}: \`${strategy}\` ${opponent ? `against \`${opponent}\`` : 'for score'}`, measure];
}

/** No budget may be clearly weaker than a smaller one, against the same opponent and on the same luck. */
function growthRow(name, game, opponent, budgets, n) {
  const measure = async () => {
    const strategies = budgets.map((budget) => `search:budget=${budget}`);
    const shares = (await simulate({ game, strategies, opponents: [opponent], swapSeats: true, n, seed: 1 })).cells.map(
      (cell) => cell.share,
    );
    return {
      figure: shares.map(({ value }) => percent(value)).join(', '),
      target: 'never clearly falls',
      met: shares.every(({ high }, at) => shares.slice(0, at).every(({ value }) => value <= high)),
      detail: `${n.toLocaleString('en')} games each`,
    };
  };
  return ['search-budget', `${name}: budgets of ${budgets.join(', ')} against \`${opponent}\``, measure];
}

function costRow(name, game, strategy, ...measure) {
  const judge = () => {
    const { game: plain, playout, cost, overCounted } = costOf(game, strategy, ...measure);
    return {
      figure: `${cost.toFixed(2)} ×`,
      target: `≤ ${MOST_COST} ×`,
      met: cost <= MOST_COST,
      detail: `${playout.toPrecision(3)} against ${plain.toPrecision(3)} µs; ${overCounted.toFixed(1)} times the counted time`,
    };
  };
  return ['search-cost', `${name}: a playout of \`${strategy}\` over a plain game at random`, judge];
}

const DEEP = 'search:budget=5000';

export const searchRows = [
  strengthRow('Pig', PIG, 'search', 'hold20', 2000, share(0.45)),
  strengthRow('Pig', PIG, 'search:rollouts=hold20', 'hold20', 4000, share(0.5)),
  strengthRow('deck.ts', own('deck'), 'search', 'money', 200, share(0.88)),
  strengthRow('zombie.ts', own('zombie'), 'search', 'table', 1000, share(0.43)),
  strengthRow('noughts.ts', own('noughts'), DEEP, 'optimal', 400, losses(0.01)),
  strengthRow('battle', 'battle', DEEP, 'random', 1000, share(0.75)),
  strengthRow('battle', 'battle', DEEP, 'nash', 1000, share(0.4)),
  strengthRow('liars.ts', own('liars'), 'search', 'honest', 4000, share(0.55)),
  strengthRow('yahtzee.ts', own('yahtzee'), 'search', undefined, 100, score(165)),
  growthRow('Pig', PIG, 'hold20', [10, 50, 200, 1000], 400),
  growthRow('liars.ts', own('liars'), 'honest', [10, 50, 200, 1000, 5000], 600),
  costRow('Pig', PIG, 'search'),
  ...['deck', 'zombie', 'liars', 'skirmish'].map((name) => costRow(`${name}.ts`, own(name), 'search')),
  costRow('twelve.ts', fromRoot('examples/twelve.ts'), 'search'),
  costRow('yahtzee.ts', own('yahtzee'), 'search', 'score'),
  costRow('noughts.ts', own('noughts'), DEEP),
  costRow('battle', 'battle', DEEP),
];
