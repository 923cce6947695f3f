import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RunFolder } from '../../../src/node/record/folder.js';
import { scratch } from '../../support/sim.js';
import { runOnThreads } from '../../support/simulate.js';

describe('the lock on a folder', () => {
  test('admits one of several who ask at once, and another after it is released', async () => {
    const out = scratch();
    const tries = await Promise.allSettled([1, 2, 3].map(() => RunFolder.open(out)));
    const admitted = tries.filter(({ status }) => status === 'fulfilled');
    expect(admitted).toHaveLength(1);
    admitted[0].value.release();
    (await RunFolder.open(out)).release();
    expect(readdirSync(out)).toEqual([]);
  });

  test('holds against --force, and names the file to delete if another machine holds it', async () => {
    const out = scratch();
    writeFileSync(join(out, '.lock-7-1-another.machine'), '');
    await expect(runOnThreads({ game: 'goal', n: 1 }, { out, force: true })).rejects.toThrow(
      'delete .lock-7-1-another.machine',
    );
    expect(readdirSync(out)).toEqual(['.lock-7-1-another.machine']);
  });
});
