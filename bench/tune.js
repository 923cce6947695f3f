// What `sim tune` costs: seconds, games and memory.
import { tune } from '../dist/node/index.js';
import { command, fromRoot, interleaved, sim } from './measure.js';

const SKIRMISH =
  'tune test/games/skirmish.ts --vary monsterHp=40..120 --vary monsterHit=3..9 --vary monsterDamage=2d6+3,2d8+3,3d8+3 ' +
  '--target win=68%..72% --target length=3.8..4.2 --workers 2 --seed 1 --no-save';
const MOST_SECONDS = 30;

const DUEL = { heroLife: [3, 12], foeLife: [3, 12], heroHits: [7, 16], foeHits: [7, 16], critical: [0, 9] };
const TARGET = { win: [0.68, 0.72], length: [15.2, 16.8] };
const SEEDS = [1, 2, 3, 4, 5];
const SWEEP_GAMES = 1000 * 100_000;

/** The duel's chance of a win and its mean length, by a recurrence that owes nothing to the solver. */
function duelFigures({ heroLife, foeLife, heroHits, foeHits, critical }) {
  const [twice, hurt] = [Math.min(critical, heroHits) / 20, foeHits / 20];
  const blows = [1 - heroHits / 20, heroHits / 20 - twice, twice];
  const from = [Array.from({ length: foeLife + 1 }, () => ({ win: 0, length: 0 }))];
  for (let hero = 1; hero <= heroLife; hero++) {
    from[hero] = [];
    for (let foe = 1; foe <= foeLife; foe++) {
      let [win, length] = [0, 1];
      const goOn = (next, chance) => {
        win += chance * next.win;
        length += chance * next.length;
      };
      for (const [damage, chance] of blows.entries()) {
        if (damage >= foe) win += chance;
        else goOn(from[hero - 1][foe - damage], chance * hurt);
        if (damage > 0 && damage < foe) goOn(from[hero][foe - damage], chance * (1 - hurt));
      }
      const moves = 1 - blows[0] * (1 - hurt);
      from[hero][foe] = { win: win / moves, length: length / moves };
    }
  }
  return from[heroLife][foeLife];
}

const meets = (rules) => {
  const figures = duelFigures(rules);
  return Object.entries(TARGET).every(([measure, [low, high]]) => figures[measure] >= low && figures[measure] <= high);
};

function countMeeting([[name, [low, high]] = [undefined, []], ...others], rules = {}) {
  if (name === undefined) return Number(meets(rules));
  let count = 0;
  for (let value = low; value <= high; value++) count += countMeeting(others, { ...rules, [name]: value });
  return count;
}

const asRanges = (ranges) => Object.fromEntries(Object.entries(ranges).map(([name, ends]) => [name, ends.join('..')]));

async function needleRow() {
  const results = [];
  for (const seed of SEEDS)
    results.push(await tune({ game: fromRoot('bench/duel.js'), vary: asRanges(DUEL), target: asRanges(TARGET), seed }));
  const found = results.filter(({ candidates: [best] }) => best.met && meets(best.rules)).length;
  const most = Math.max(...results.map(({ games }) => games));
  return {
    figure: `${(most / SWEEP_GAMES).toFixed(3)} ×`,
    detail:
      `${countMeeting(Object.entries(DUEL))} of 100,000 rule sets meet both targets; one was found under ${found} of ` +
      `${SEEDS.length} seeds, in at most ${most.toLocaleString('en')} games`,
    target: '≤ 0.1 ×',
    met: most <= SWEEP_GAMES / 10 && found === SEEDS.length,
  };
}

function skirmishRow() {
  const [least, seconds, most] = [1, 2, 3].map(() => command(SKIRMISH).seconds).sort((a, b) => a - b);
  return {
    figure: `${seconds.toFixed(1)} s (${least.toFixed(1)} to ${most.toFixed(1)})`,
    detail: '1,701 rule sets and two targets, on two workers',
    target: `≤ ${MOST_SECONDS} s`,
    met: seconds <= MOST_SECONDS,
  };
}

function memoryRow() {
  const peak = (step) => {
    const vary = Object.entries(DUEL).map(([name, [low, high]]) => {
      const values = name.endsWith('Life') ? `${low}..${high}` : `${low}..${high}:${step}`;
      return `--vary ${name}=${values}`;
    });
    return sim(`tune bench/duel.js ${vary.join(' ')} --target win=68%..72% --target length=8 --seed 1`, {
      memory: true,
    }).megabytes;
  };
  const { ratio, value, reference } = interleaved(
    3,
    () => peak(0.001),
    () => peak(1),
  );
  const detail = `${Math.round(value)} MB against ${Math.round(reference)} MB`;
  return { figure: `${ratio.toFixed(2)} ×`, detail, target: '≤ 1.25 ×', met: ratio <= 1.25 };
}

export const tuneRows = [
  ['tune', "`sim tune` of `skirmish`'s hit points, to-hit bonus and damage", skirmishRow],
  ['tune', 'Games to find 1 in 1,000 of 100,000 rule sets, over a sweep at 1,000 games each', needleRow],
  ['tune', 'Peak memory of `sim tune` over 7e13 rule sets, over that for 100,000', memoryRow],
];
