import { parentPort } from 'node:worker_threads';
import { Sources } from '../../experiment/sources.js';
import type { Task } from '../../sim/task.js';
import { TaskPlayer } from '../../sim/task-player.js';
import { nodeCode } from '../code/node-code.js';
import { useBoard } from '../code/watch.js';
import type { Setup } from './thread-pool.js';

parentPort?.once('message', ({ bundles, stepTimeout, board }: Setup) => {
  if (board !== undefined) useBoard(board);
  const player = new TaskPlayer(new Sources(nodeCode(stepTimeout), bundles));
  parentPort?.on('message', (task: Task) => parentPort?.postMessage(player.play(task)));
});
