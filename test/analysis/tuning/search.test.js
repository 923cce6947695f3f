import { expect, test } from 'vitest';
import { Aims, measuresOf } from '../../../src/analysis/tuning/aims.js';
import { Logbook } from '../../../src/analysis/tuning/logbook.js';
import { Search } from '../../../src/analysis/tuning/search.js';
import { Axis, Space } from '../../../src/analysis/tuning/space.js';
import { wilson } from '../../../src/stats/intervals.js';
import { normals } from '../../support/chance.js';

const range = (name, from, to, present) => new Axis(name, { from, to, step: 1 }, {}, present);
const logistic = (x) => 1 / (1 + Math.exp(-x));

/** Made-up figures that bend as a fight's do. */
const truthOf = ({ life, foe, hit, armour, weapon }) => ({
  win: logistic(
    (4 * Math.log(life / foe) * Math.sqrt(life + foe)) / 10 + (hit - armour) / 8 + (weapon === 'axe' ? 0.7 : 0),
  ),
  length: (Math.min(life, foe) * (30 + armour)) / (300 + 12 * hit),
});

const FIGHT = new Space([
  range('life', 10, 59, 40),
  range('foe', 10, 59, 20),
  range('hit', 0, 19, 5),
  range('armour', 0, 9, 5),
  new Axis('weapon', ['sword', 'axe'], {}, 'sword'),
]);

/** A search whose games are drawn from the true figures, with half their luck shared. */
async function search(space, question, { seed = '1', budget = 1e6, refuses = () => false } = {}) {
  const asked = { target: {}, exact: false, ...question };
  const [measures, own] = [measuresOf(asked), normals(seed)];
  const logbook = new Logbook(async (requests, found) => {
    for (const [index, { varied, first, count }] of requests.entries()) {
      const [truth, shared] = [truthOf(varied), normals(`${seed} ${first}`)];
      const figureOf = (measure) => {
        const [value, luck] = [truth[measure], (shared() + own()) / Math.SQRT2];
        if (count === 0) return { value, low: value, high: value };
        const wins = Math.round(count * value + luck * Math.sqrt(count * value * (1 - value)));
        if (measure === 'win') return wilson(Math.max(0, Math.min(count, wins)), count, 0.95);
        const error = (0.3 * value) / Math.sqrt(count);
        return { value: value + luck * error, low: value + (luck - 1.96) * error, high: value + (luck + 1.96) * error };
      };
      const reading = { figures: measures.map(figureOf), games: count, unfinished: 0 };
      found(index, refuses(varied) ? { why: 'refused', message: '', games: 0 } : reading);
    }
  });
  const searching = new Search({ space, aims: new Aims(asked), measures, logbook, seed, budget });
  const leaders = (await searching.run()).map(({ point }) => space.valuesAt(point));
  return { leaders, spent: logbook.spent, tried: searching.trials.count };
}

const target = { win: { min: 0.68, max: 0.72 }, length: { min: 3.8, max: 4.2 } };
const meets = (rules) =>
  Object.entries(target).every(
    ([measure, { min, max }]) => truthOf(rules)[measure] >= min && truthOf(rules)[measure] <= max,
  );

test.each(['1', '2', '3'])('in a million rule sets, seed %s finds the few that meet two targets', async (seed) => {
  const { leaders, spent, tried } = await search(FIGHT, { target }, { seed });
  expect(FIGHT.size).toBe(1e6);
  expect(leaders.length).toBeGreaterThan(1);
  expect(leaders.filter((rules) => !meets(rules))).toEqual([]);
  expect(spent).toBeLessThanOrEqual(1e6);
  expect(tried).toBeLessThan(3000);
});

test('it changes as few rules as can be', async () => {
  const fewest = (points) =>
    Math.min(...points.filter((point) => meets(FIGHT.valuesAt(point))).map((point) => FIGHT.changeOf(point)[0]));
  const withTwoChanged = FIGHT.axes.flatMap((first, at) =>
    FIGHT.axes.flatMap((second, other) =>
      new Space([first, second]).all().map(([a, b]) => FIGHT.home.with(at, a).with(other, b)),
    ),
  );
  expect(fewest(withTwoChanged)).toBe(2);
  const present = FIGHT.valuesAt(FIGHT.home);
  for (const exact of [false, true]) {
    const [best] = (await search(FIGHT, { target, exact }, { budget: exact ? 1000 : 2e6 })).leaders;
    expect(meets(best)).toBe(true);
    expect(Object.keys(best).filter((name) => best[name] !== present[name])).toHaveLength(2);
  }
});

test('an objective among the rule sets that meet a target comes close to the true best', async () => {
  // Hit and armour at their ends make the longest fights, so only the other rules need listing.
  const longest = new Space([FIGHT.axes[0], FIGHT.axes[1], FIGHT.axes[4]])
    .all()
    .map(([life, foe, weapon]) => truthOf(FIGHT.valuesAt([life, foe, 0, 9, weapon])))
    .filter(({ win }) => win >= 0.68 && win <= 0.72)
    .reduce((most, { length }) => Math.max(most, length), 0);
  const [best] = (await search(FIGHT, { target: { win: target.win }, maximize: 'length' }, { budget: 2e6 })).leaders;
  expect(truthOf(best).win).toBeCloseTo(0.7, 1);
  expect(truthOf(best).length).toBeGreaterThan(0.97 * longest);
});

test('a space that is mostly refused is searched all the same', async () => {
  const refuses = ({ life, foe }) => (life + foe) % 20 !== 0;
  const [best] = (await search(FIGHT, { target }, { refuses })).leaders;
  expect([meets(best), refuses(best)]).toEqual([true, false]);
});

test('what it keeps does not grow with the space, and a range of a billion values is taken by ratios', async () => {
  const vast = new Space([range('life', 1, 1e9, 40), range('foe', 1, 1e9, 20), ...FIGHT.axes.slice(2)]);
  const { leaders, tried } = await search(vast, { target });
  expect(meets(leaders[0])).toBe(true);
  expect(tried).toBeLessThan(3000);
});
