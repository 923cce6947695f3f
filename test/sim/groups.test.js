import { expect, test } from 'vitest';
import { ask } from '../../src/node/ask.js';
import { openJob } from '../../src/node/open-job.js';
import { ThisThread } from '../../src/sim/this-thread.js';

const experiment = { game: 'goal', seed: 'turns', n: 600_000, sweep: { dice: [3, 4, 5], sides: [6, 7, 8] } };

/** Every task is said to have taken a millisecond, so that no machine's speed decides what is sent. */
async function played(groupMilliseconds, cutShort = () => undefined) {
  const job = await openJob(experiment, {}, {});
  const backend = Object.assign(new ThisThread(job.sources), { groupMilliseconds, taskMilliseconds: 1 });
  const tasks = [];
  backend.play = async (task) => {
    tasks.push(task);
    const chunks = task.chunks.slice(0, cutShort(task));
    return { ...backend.player.play({ ...task, chunks }, Infinity), milliseconds: 1 };
  };
  const { result } = await ask('run', { ...job, host: { ...job.host, openBackend: async () => backend } }, {});
  const takesTurns = ({ chunks }) => chunks.some(({ cell }, at) => cell < chunks[at - 1]?.cell);
  return { cells: result.cells, groups: tasks.filter(takesTurns).length };
}

test('cells that take turns and share the starts of their games give the same figures, also if a task is cut short', async () => {
  const alone = await played(undefined);
  expect(alone.groups).toBe(0);
  for (const cutShort of [undefined, ({ milliseconds, chunks }) => milliseconds && chunks.length - 3]) {
    const { cells, groups } = await played(100, cutShort);
    expect(groups).toBeGreaterThan(0);
    expect(cells).toEqual(alone.cells);
  }
});
