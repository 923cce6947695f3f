// How many games `--until-best` saves. Counts of games are the same on any machine, so there is nothing to time.
import { withPlan, withRunner } from '../dist/analysis/job.js';
import { run } from '../dist/analysis/run.js';
import { openJob } from '../dist/node/open-job.js';
import { checkpointAfter } from '../dist/sim/checkpoints.js';
import { fromRoot } from './measure.js';

const SEEDS = [1, 2, 3, 4, 5];
const MOST = 0.25;
const PIG = { game: fromRoot('examples/pig.ts'), strategies: ['hold'], sweep: { 'strategy.at': '10..40' } };

const gamesIn = ({ cells }) => cells.reduce((sum, { games }) => sum + games, 0);
const bestIn = ({ groups: [{ ranking, tiedWithLeader }] }) => (tiedWithLeader.length === 0 ? ranking[0] : undefined);

/** The flat run is given the least --n among the checkpoints that would have done, which no user knows beforehand. */
async function gamesOfFlatRun(play, best) {
  for (let n = checkpointAfter(0), flat; n <= 1e6; n = checkpointAfter(n)) {
    flat = await play({ n }, flat);
    if (bestIn(flat) === best) return gamesIn(flat);
  }
  throw new Error("No flat run names the race's best.");
}

async function pigRow() {
  const job = await openJob({ ...PIG, n: 1e6 }, {}, { workers: 1 });
  const pairs = [];
  await withRunner(job, async (runner) => {
    for (const seed of SEEDS) {
      const play = async (settings, earlier) => {
        const experiment = { ...job.plan.experiment, seed: String(seed), ...settings };
        const inquiry = await run.begin(withPlan(job, { experiment }), runner, {}, earlier);
        await inquiry.pursue({});
        return inquiry.result();
      };
      const race = await play({ untilBest: true });
      pairs.push({ race: gamesIn(race), flat: await gamesOfFlatRun(play, race.races[0].best) });
    }
  });
  const mean = (side) => Math.round(pairs.reduce((sum, pair) => sum + pair[side], 0) / pairs.length);
  const ratios = pairs.map(({ race, flat }) => race / flat);
  const ratio = mean('race') / mean('flat');
  return {
    figure: `${ratio.toFixed(2)} × (${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)})`,
    detail: `${mean('race').toLocaleString('en')} against ${mean('flat').toLocaleString('en')} games, the mean of ${SEEDS.length} seeds`,
    target: `≤ ${MOST} ×`,
    met: ratio <= MOST,
  };
}

export const raceRows = [
  ['race', "Games of a race over Pig's `strategy.at=10..40`, over the shortest flat run with its verdict", pigRow],
];
