import { setFlagsFromString } from 'node:v8';
import { parentPort } from 'node:worker_threads';
import { Sources } from '../../experiment/sources.js';
import type { Task } from '../../sim/task.js';
import { TaskPlayer } from '../../sim/task-player.js';
import { nodeCode } from '../code/node-code.js';
import { useBoard } from '../code/watch.js';
import type { Setup } from './thread-pool.js';

parentPort?.once('message', ({ bundles, stepTimeout, ownsProcess, board }: Setup) => {
  // V8's default budget stops inlining part-way through a step, which costs up to half the speed.
  if (ownsProcess) {
    setFlagsFromString('--max-inlined-bytecode-size=1200');
    setFlagsFromString('--max-inlined-bytecode-size-cumulative=8000');
    setFlagsFromString('--max-inlined-bytecode-size-absolute=12000');
  }

  if (board !== undefined) useBoard(board);
  const player = new TaskPlayer(new Sources(nodeCode(stepTimeout), bundles));
  parentPort?.on('message', (task: Task) => parentPort?.postMessage(player.play(task)));
});
