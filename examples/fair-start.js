// Uses the library to find the head start that makes a race fair, then checks it by simulation.
// Run it with: node examples/fair-start.js
import { exact, simulate } from 'dicesim';

const { cells } = await exact({ game: 'mud', sweep: { headStart: '0..5' } });
const edge = (cell) => Math.abs(cell.winRate.value - 0.5);
const [fairest] = cells.toSorted((a, b) => edge(a) - edge(b));
const { headStart } = fairest.rules;
console.log(`With a head start of ${headStart}, seat 1 wins exactly ${(100 * fairest.winRate.value).toFixed(3)}%.`);

const run = await simulate(
  { game: 'mud', rules: { headStart }, n: 200_000, seed: 'fair' },
  { signal: AbortSignal.timeout(60_000) },
);
console.log(run.finding);
