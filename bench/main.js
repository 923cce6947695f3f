// Prints the table of docs/performance.md. Arguments pick rows by id: npm run bench -- battle memory
import { availableParallelism, cpus } from 'node:os';
import { labRows } from './lab.js';
import { baseline, command, fromRoot, interleaved, node, sim, throwaway } from './measure.js';
import { plainLoop } from './plain-loop.js';
import { raceRows } from './race.js';
import { searchRows } from './search.js';
import { tuneRows } from './tune.js';

const ROUNDS = 5;
const FEW = 3;
const BATTLE = 'run battle --strategy defensive --seed 1';

const BIG = 'run test/faults/big.js --seed 1';
const TRIVIAL = 'run test/faults/trivial.js --seed 1 --n 10';

const digits = (value) => Number(value.toPrecision(3));
const speeds = ({ value, reference }) =>
  `${digits(value / 1e6)} against ${digits(reference / 1e6)} million games a second`;
const times = ({ value, reference }) => `${digits(value)} s against ${digits(reference)} s`;
const memories = ({ value, reference }) => `${digits(value)} MB against ${digits(reference)} MB`;

function ratioRow(found, detail, { least, most }, more = { text: '', met: true }) {
  const range =
    found.range?.[0] < found.range?.[1] ? ` (${found.range.map((ratio) => ratio.toFixed(2)).join(' to ')})` : '';
  const target = least !== undefined ? `≥ ${least} ×` : most !== undefined ? `≤ ${most} ×` : '';
  const met = found.ratio >= (least ?? 0) && found.ratio <= (most ?? Infinity) && more.met;
  return { figure: `${found.ratio.toFixed(2)} ×${range}`, detail: detail(found) + more.text, target, met };
}

function againstC(game, line, games, least) {
  const ours = () => sim(`${line} --n ${games} --workers 1`).gamesPerSecond;
  return ratioRow(
    interleaved(ROUNDS, ours, () => baseline(game, games / 2)),
    speeds,
    { least },
  );
}

/** Each with a strategy of its own for every player, enough games for some seconds, and whether it compiles. */
const OWN_GAMES = [
  ['test/games/chutes.ts', undefined, 3e7, true],
  ['test/games/skirmish.ts', 'sensible', 8e6, true],
  ['test/games/zombie.ts', 'shots', 2e6, true],
  ['test/games/liars.ts', 'honest', 1e7, true],
  ['test/games/deck.ts', 'money', 3e5, false],
  ['test/games/yahtzee.ts', 'greedy', 1.5e4, false],
  ['examples/pig.ts', 'hold', 1.5e7, true],
  ['examples/risk.ts', undefined, 2e7, true],
  ['examples/twelve.ts', 'stand', 1e7, true],
  ['examples/higher-lower.ts', 'middle', 3e7, true],
  ['examples/ship-captain-crew.ts', 'average', 1e7, true],
  ['examples/dragon.ts', 'careful', 6e6, true],
  ['examples/shut-the-box.ts', 'highest', 3e6, false],
];

function ownGameRow(file, strategy, games, compiles) {
  const players = strategy === undefined ? '' : ` --strategy ${strategy}`;
  const ours = speed(`run ${file}${players} --seed 1 --n ${games} --workers 1${compiles ? ' --engine compiled' : ''}`);
  const found = interleaved(FEW, ours, () => throwaway(file, strategy, !compiles));
  return ratioRow(found, speeds, { least: compiles ? 3 : 0.9 });
}

/** The time of one command over another's, where the first must also stay under 500 MB. */
function leanRow(line, reference, most) {
  let megabytes = 0;
  const ours = () => {
    const measured = sim(line, { memory: true });
    megabytes = Math.max(megabytes, measured.megabytes);
    return measured.seconds;
  };
  const found = interleaved(FEW, ours, () => sim(reference, { memory: true }).seconds);
  return ratioRow(found, times, { most }, { text: `; ${digits(megabytes)} MB, of 500 allowed`, met: megabytes < 500 });
}

function memoryRow(line, n) {
  // Left to itself, a short run would start one thread fewer.
  const peak = (games) => sim(`${line} --n ${games} --workers 2`, { memory: true }).megabytes;
  return ratioRow(
    interleaved(
      1,
      () => peak(n),
      () => peak(1e6),
    ),
    memories,
    { most: 1.2 },
  );
}

/** The solver's targets are in seconds, so the baseline's speed in the same run is given beside them. */
function solverRow(line, most, { rounds = FEW, less = () => 0, mostMegabytes = Infinity } = {}) {
  const runs = Array.from({ length: rounds }, () => {
    const { seconds, megabytes } = sim(line, { memory: true });
    return { seconds: seconds - less(), megabytes };
  });
  const { seconds, megabytes } = runs.sort((a, b) => a.seconds - b.seconds)[(rounds - 1) >> 1];
  const detail = `${digits(megabytes)} MB; as long as ${digits((seconds * baseline('battle', 1e6)) / 1e6)} million games of the baseline`;
  return {
    figure: `${digits(seconds)} s`,
    detail,
    target: `≤ ${digits(most)} s`,
    met: seconds <= most && megabytes < mostMegabytes,
  };
}

const startUp = (line) =>
  ratioRow(
    interleaved(
      9,
      () => command(line).seconds,
      () => node(['-e', '0']).seconds,
    ),
    times,
    { most: 4 },
  );

/** Seconds beyond the start-up of `sim --version`. A refusal ends with status 2. */
function oddsRow(expressions, most, status = 0) {
  const timed = (words, due) => node([fromRoot('dist/cli/main.js'), ...words], due).seconds;
  const rounds = expressions.map((expression) => {
    const { value, reference } = interleaved(
      FEW,
      () => timed(['odds', expression], status),
      () => timed(['--version']),
    );
    return { expression, beyond: value - reference, reference };
  });
  const { expression, beyond, reference } = rounds.sort((a, b) => b.beyond - a.beyond)[0];
  const slowest = expressions.length > 1 ? `the slowest of ${expressions.length} is \`${expression}\`; ` : '';
  return {
    figure: `${beyond.toFixed(2)} s`,
    detail: `${slowest}start-up takes ${digits(reference)} s`,
    target: `≤ ${most} s`,
    met: beyond <= most,
  };
}

const EVERYDAY = ['2d6+3', '4d6kh3', '3d6 vs d20', '10d10>=8f=1', '{d4,d6,d8}kh2', '8d6!', '4d6!dl1', '4dF'];
const TOO_MUCH = [
  '1000d1000',
  '100d100kh50',
  'd1000*d1000',
  '{d4!+d6!+d8!+d10!+d12!+d20!}kh2',
  '('.repeat(99),
  '1+'.repeat(999),
];

const seconds = (line) => () => sim(line).seconds;
const speed = (line) => () => sim(line).gamesPerSecond;

/** The time of one command over another's, to show that cost follows the work. */
const costRow = (line, reference, most) =>
  ratioRow(interleaved(FEW, seconds(line), seconds(reference)), times, { most });

async function clusterRow() {
  const { measureCluster } = await import('./cluster.js');
  const found = await measureCluster();
  if (found === undefined) return { figure: 'skipped', detail: 'redis-server is not installed', target: '', met: true };
  const costs = [found.job, found.sweepJob].map(
    (job) => `${digits(job.coordinatorMs)} ms (server ${digits(job.serverMs)})`,
  );
  const detail = () =>
    `${times({ value: found.queueSeconds, reference: found.localSeconds })}; a job costs ${costs.join(', one of a sweep ')}`;
  return ratioRow(found, detail, { least: 0.9 });
}

const rows = [
  ['battle', '`battle`, defensive against random, one worker, over C', () => againstC('battle', BATTLE, 3e7, 1.5)],
  ['goal', '`goal`, one worker, over C', () => againstC('goal', 'run goal --seed 1', 1.2e8, 1)],
  ['mud', '`mud`, one worker, over C', () => againstC('mud', 'run mud --seed 1', 1.5e7, 1)],
  [
    'pig',
    "`examples/pig.ts` as a user's file, one worker, over C",
    () => againstC('pig', 'run examples/pig.ts --seed 1', 1.5e7, 0.8),
  ],
  ...OWN_GAMES.map(([file, strategy, games, compiles]) => [
    /([\w-]+)\.ts/.exec(file)[1].replace('pig', 'own-pig'),
    `\`${file}\`, ${compiles ? 'compiled' : 'plain'}, one worker, over the throwaway loop`,
    () => ownGameRow(file, strategy, games, compiles),
  ]),
  [
    'plain',
    '`battle`, one worker, over a plain loop with seedrandom',
    () =>
      ratioRow(
        interleaved(FEW, speed(`${BATTLE} --n 4e6 --workers 1`), () => plainLoop(30_000)),
        speeds,
        {},
      ),
  ],
  [
    'workers',
    'Two workers over one',
    () =>
      ratioRow(
        interleaved(FEW, speed(`${BATTLE} --n 3e7 --workers 2`), speed(`${BATTLE} --n 1.5e7 --workers 1`)),
        speeds,
        { least: 1.85 },
      ),
  ],
  [
    'main',
    "The README's command, whole process, over C's million games",
    () =>
      ratioRow(
        interleaved(ROUNDS, seconds(`${BATTLE} --n 1e6`), () => 1e6 / baseline('battle', 1e6)),
        times,
        { most: 2.5 },
      ),
  ],
  ['start', '`sim --help` over `node -e 0`', () => startUp('--help')],
  ['start', '`sim list` over `node -e 0`', () => startUp('list')],
  [
    'sweep',
    '100 rule sets over one cell, 1e8 games in all',
    () =>
      ratioRow(
        interleaved(
          FEW,
          seconds(`${BATTLE} --n 1e6 --sweep startLife=1..10 --sweep bigDamage=1..10`),
          seconds(`${BATTLE} --n 1e8`),
        ),
        times,
        { most: 1.25 },
      ),
  ],
  ['dice', '70 dice over 7, a million games', () => leanRow(`${BATTLE} --n 1e6 --set dice=70`, `${BATTLE} --n 1e6`, 5)],
  [
    'cells',
    '14,400 cells of 1,000 games over one of 14.4 million',
    () => leanRow('run battle --strategy every --opponent every --n 1000 --seed 1', `${BATTLE} --n 14.4e6`, 3),
  ],
  [
    'cost',
    'A state of 100,000 numbers over one of 30,000',
    () => costRow(`${BIG} --n 2000 --set size=100000`, `${BIG} --n 2000 --set size=30000`, 3.4),
  ],
  [
    'cost',
    '90,000 different scores over 1,000',
    () => costRow(`${BIG} --n 1e6 --set scores=90000`, `${BIG} --n 1e6 --set scores=1000`, 4),
  ],
  [
    'cost',
    "10,000 cells of a user's file over as many of `mud`, 10 games each",
    () =>
      costRow(
        `${TRIVIAL} --sweep a=1..10000`,
        'run mud --seed 1 --n 10 --set target=1 --sweep hotRodTurns=1..100 --sweep hotRodMultiplier=1..100',
        2,
      ),
  ],
  ['memory', 'Peak memory of `battle` at 1e8 games over 1e6, two workers', () => memoryRow(BATTLE, 1e8)],
  ['memory', 'Peak memory of `goal` at 1e9 games over 1e6, two workers', () => memoryRow('run goal --seed 1', 1e9)],
  ['exact', '`sim exact battle --strategy defensive`', () => solverRow('exact battle --strategy defensive', 1)],
  ['exact', '`sim exact mud --set players=4`', () => solverRow('exact mud --set players=4', 1)],
  ['exact', '`sim exact battle`, random against random', () => solverRow('exact battle', 5)],
  ['solve', '`sim solve battle`', () => solverRow('solve battle', 5)],
  [
    'solve',
    'What `--strategy nash` adds to a run',
    () => solverRow('run battle --strategy nash', 2, { less: seconds(BATTLE) }),
  ],
  [
    'solve-pig',
    '`sim solve examples/pig.ts`',
    () => solverRow('solve examples/pig.ts', 35e6 / baseline('battle', 2e6), { rounds: 1, mostMegabytes: 2048 }),
  ],
  ['odds', '`sim odds` of everyday dice, beyond start-up', () => oddsRow(EVERYDAY, 0.3)],
  ...['100d6', '20d10!!kh5', '9d20kh1'].map((dice) => [
    'odds',
    `\`sim odds ${dice}\`, beyond start-up`,
    () => oddsRow([dice], 0.3),
  ]),
  ['odds', '`sim odds 1000d6`, beyond start-up', () => oddsRow(['1000d6'], 2)],
  ['odds', 'Refusing dice past a limit, beyond start-up', () => oddsRow(TOO_MUCH, 1, 2)],
  ...searchRows,
  ...raceRows,
  ...labRows,
  ...tuneRows,
  ['cluster', '20 seconds through a queue over the local pool', clusterRow],
];

const wanted = process.argv.slice(2);
const unknown = wanted.find((id) => !rows.some(([known]) => known === id));
if (unknown !== undefined)
  throw new Error(`There is no row ${unknown}. Choose from ${[...new Set(rows.map(([id]) => id))].join(', ')}.`);
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}\n`);
console.log('| Row | Measured | Target | In figures |\n|---|---|---|---|');
for (const [id, title, measure] of rows) {
  if (wanted.length > 0 && !wanted.includes(id)) continue;
  const { figure, detail, target, met } = await measure();
  console.log(`| ${title} | ${figure} | ${target}${met ? '' : ', missed'} | ${detail} |`);
}
