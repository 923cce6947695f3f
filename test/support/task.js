/** A task of 100 games of battle, as a run sends it to a worker. */
import { taskSettings } from '../../src/experiment/resolved.js';
import { openJob } from '../../src/node/open-job.js';
import { TaskPlayer } from '../../src/sim/task-player.js';

export const { plan, sources } = await openJob('battle', { strategies: ['defensive'], seed: '1', n: 200 }, {});
const player = new TaskPlayer(sources);
export const play = (task) => player.play(task, Infinity);
const chunk = {
  cell: 0,
  rules: plan.cells[0].rules,
  players: 2,
  strategies: plan.cells[0].lineup.map((at) => plan.strategies[at]),
};
export const task = {
  stream: 1,
  game: 'battle',
  ...taskSettings(plan.experiment),
  rowPlayers: 2,
  gamesPerCell: 200,
  prepared: {},
  chunks: [{ ...chunk, first: 101, count: 100 }],
};
export const withChunk = (change) => ({ ...task, chunks: [{ ...task.chunks[0], ...change }] });
export const worker = { id: 'a', name: 'box:1' };
