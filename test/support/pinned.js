import { rollWithFaces } from '../../src/engine/dice/faces.js';
import { Match } from '../../src/engine/match.js';
import { Streams } from '../../src/engine/random/streams.js';
import { RuleSet } from '../../src/engine/ruleset.js';
import { playerFor } from '../../src/experiment/players.js';
import { seatingsFor } from '../../src/experiment/seating.js';
import { findGame } from '../../src/node/find-game.js';
import { simulate, sum } from './simulate.js';

/** Keeps the faces that a replay would show, without any of its words. */
class FaceKeeper extends Match {
  shown = [];

  roll(dice, seat) {
    const { outcome, groups } = rollWithFaces(dice, this.streamOf(seat));
    this.shown.push(...groups.map(({ faces }) => ({ seat, faces })));
    return outcome;
  }
}

/** Each group of dice rolled in one game of an experiment, with the seat that rolled it. */
export async function rollsIn({ game, ...flags }, number) {
  const { plan, sources } = await findGame(game, String(number), undefined, flags, {});
  const [{ rules, lineup, players }] = plan.cells;
  const { seed, rng } = plan.experiment;
  const ruleSet = new RuleSet(sources.game(plan.game), rules);
  const strategies = lineup.map((index) => playerFor(plan.strategies[index], ruleSet, sources, plan.prepared));
  const match = new FaceKeeper(ruleSet, strategies, new Streams(seed, rng), seatingsFor(plan.experiment, players));
  match.resume();
  match.begin(Number(number));
  while (match.ending() === undefined) match.takeStep();
  return match.shown;
}

export const facesIn = async (experiment, number) =>
  (await rollsIn(experiment, number)).map(({ faces }) => faces.join('')).join(' ');

/** Counts of a run that any change to the streams would move. */
export async function countsIn(experiment) {
  const [{ wins, lengthCounts, longest, metrics }] = (await simulate(experiment)).cells;
  const steps = sum(Object.entries(lengthCounts).map(([length, games]) => length * games));
  return { wins, steps, longest: longest.game, metrics: metrics.map((metric) => Number(metric.sum)) };
}
