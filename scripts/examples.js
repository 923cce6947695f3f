// Writes results/examples again: the record and CSV files of each shipped experiment, and one report.
import { readdirSync, rmSync } from 'node:fs';
import { readExperimentFile } from '../dist/node/experiment-file/file.js';
import { simulate, tune } from '../dist/node/index.js';

const WITH_REPORT = 'battle-strategies';

rmSync('results/examples', { recursive: true, force: true });
for (const file of readdirSync('experiments')) {
  const name = file.replace('.yaml', '');
  const out = `results/examples/${name}`;
  const path = `experiments/${file}`;
  const answer = readExperimentFile(path).experiment.vary === undefined ? simulate : tune;
  console.log(`${name}: ${(await answer(path, { out })).finding}`);
  if (name !== WITH_REPORT) rmSync(`${out}/report.html`);
}
