import fc from 'fast-check';
import { expect, test } from 'vitest';
import { combine, die, pool, weighted } from '../../src/node/index.js';
import { playBoth } from './both.js';
import { programs } from './programs.js';

const PROGRAMS = 100;

const lineups = fc.constantFrom(
  { strategies: ['own'] },
  { strategies: ['random'] },
  { strategies: ['own'], opponents: ['random'], swapSeats: true },
);

test('generated games go the same on both engines, and nearly all of their games are played compiled', async () => {
  let compiled = 0;
  const property = fc.asyncProperty(programs, lineups, async (text, lineup) => {
    const game = new Function('die', 'pool', 'combine', 'weighted', `return ${text}`)(die, pool, combine, weighted);
    const players = text.includes('players = 1') ? { strategies: lineup.strategies } : lineup;
    const played = await playBoth({ game, ...players, maxSteps: 12 }, { count: 400 });
    if (played.refusal) return;
    expect(played.compiled).toEqual(played.plain);
    compiled += 1 - played.handedOver;
  });
  await fc.assert(property, { seed: 16, numRuns: PROGRAMS, endOnFailure: true });
  expect(compiled / PROGRAMS).toBeGreaterThan(0.9);
});
