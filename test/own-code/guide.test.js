import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromRoot, recordIn, scratch, sim } from '../support/sim.js';

test('the guide leads from an empty folder to a report', async () => {
  const cwd = scratch();
  const guide = readFileSync(fromRoot('docs/your-own-game.md'), 'utf8');
  const commands = [];
  for (const [, file, text] of guide.matchAll(/^```\w+ ?(\S*)\n(.*?)^```/gms)) {
    if (file !== '') writeFileSync(join(cwd, file), text);
    else {
      for (const line of text.trim().split('\n')) {
        const { status, stderr } = await sim(line.replace(/^sim /, ''), { cwd });
        expect(status, `${line}\n${stderr}`).toBe(0);
        commands.push(line.split(' ')[1]);
      }
    }
  }
  expect(commands).toEqual(['check', 'replay', 'run', 'exact', 'solve', 'run', 'reproduce']);
  const { cells, finding } = recordIn(join(cwd, 'how-cautious'));
  expect(cells).toHaveLength(6);
  for (const cell of cells) expect(cell.share.low).toBeLessThan(0.5);
  expect(finding).toMatch(/^cautious:below=\d+ /);
  expect(readFileSync(join(cwd, 'how-cautious/report.html'), 'utf8')).toContain('From what height');
});
