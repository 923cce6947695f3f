import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withAddedSettings } from '../../src/experiment/resolved.js';
import { ask } from '../../src/node/ask.js';
import { openJob } from '../../src/node/open-job.js';
import { reproduceRun, rewriteOutputs } from '../../src/node/reopen.js';
import { csvFiles, fromRoot, recordIn, scratch } from '../support/sim.js';

const names = readdirSync(fromRoot('experiments')).map((file) => file.replace('.yaml', ''));
const QUICK = ['goal-and-craps', 'battle-strategies'];
const FIRST_GAMES = 5000;

test('every shipped experiment has a stored result', () => {
  expect(readdirSync(fromRoot('results/examples'))).toEqual(names);
});

describe.each(names)('the stored result of %s', (name) => {
  const folder = fromRoot('results/examples', name);
  const stored = recordIn(folder);

  test('opens, and gives its CSV files again', async () => {
    const copy = join(scratch(), name);
    cpSync(folder, copy, { recursive: true });
    await rewriteOutputs(copy);
    expect(csvFiles(copy)).toEqual(csvFiles(folder));
  });

  if (QUICK.includes(name)) {
    test('reproduces in full', async () => {
      expect(await reproduceRun(folder, {})).toMatchObject({ reproduced: true, mismatches: [] });
    });
  }

  test('begins with the games that its experiment file gives now', async () => {
    const [file, tuning] = [fromRoot('experiments', `${name}.yaml`), stored.kind === 'tune'];
    expect((await openJob(file, { tuning }, {})).plan.experiment).toEqual(withAddedSettings(stored.experiment));
    // A search has no first games to compare, and takes too long to repeat.
    if (tuning) return;
    const { result } = await ask('run', await openJob(file, { n: FIRST_GAMES }, {}), {});
    const early = ({ checkpoints }) => checkpoints.filter(([games]) => games <= FIRST_GAMES);
    expect(result.cells.map(early)).toEqual(stored.cells.map(early));
  });

  test('is what docs/findings.md quotes', () => {
    const findings = readFileSync(fromRoot('docs/findings.md'), 'utf8').replace(/\n> /g, ' ').replace(/\s+/g, ' ');
    expect(findings).toContain(`sim ${stored.kind} experiments/${name}.yaml`);
    expect(findings).toContain(stored.finding);
  });
});
