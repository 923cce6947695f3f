import { setFlagsFromString } from 'node:v8';
import { workerData } from 'piscina';
import { Sources } from '../../experiment/sources.js';
import type { Task, TaskResult } from '../../sim/task.js';
import { TaskPlayer } from '../../sim/task-player.js';
import { nodeCode } from '../code/node-code.js';
import type { WorkerData } from './thread-pool.js';

const { bundles, stepTimeout, ownsProcess }: WorkerData = workerData;

// V8's default budget stops inlining part-way through a step, which costs up to half the speed.
if (ownsProcess) {
  setFlagsFromString('--max-inlined-bytecode-size=1200');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=8000');
  setFlagsFromString('--max-inlined-bytecode-size-absolute=12000');
}

const player = new TaskPlayer(new Sources(nodeCode(stepTimeout), bundles));

export default (task: Task): TaskResult => player.play(task);
