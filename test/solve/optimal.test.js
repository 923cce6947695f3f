import { exact } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { fromRoot } from '../support/sim.js';

const PIG = fromRoot('examples/pig.ts');
const within = (found, value, tolerance = 1e-9) => expect(Math.abs(found - value)).toBeLessThanOrEqual(tolerance);

describe('Pig', () => {
  test('optimal against optimal, and against holding at 20', async () => {
    const { cells } = await exact({ game: PIG, strategies: ['optimal'], opponents: ['optimal', 'hold20'] });
    within(cells[0].winRate.value, 0.5305927253, 1e-6);
    within(cells[1].winRate.value, 0.571498, 1e-6);
  }, 600_000);
});
