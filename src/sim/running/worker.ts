import { setFlagsFromString } from 'node:v8';
import { workerData } from 'piscina';
import { Sources } from '../code/sources.js';
import type { Task, TaskResult } from './task.js';
import { TaskPlayer } from './task-player.js';
import type { WorkerData } from './thread-pool.js';

// V8's default budget stops inlining part-way through a step, which costs up to half the speed.
setFlagsFromString('--max-inlined-bytecode-size=1200');
setFlagsFromString('--max-inlined-bytecode-size-cumulative=8000');
setFlagsFromString('--max-inlined-bytecode-size-absolute=12000');

const { bundles, stepTimeout }: WorkerData = workerData;
const player = new TaskPlayer(new Sources(bundles, stepTimeout));

export default (task: Task): TaskResult => player.play(task);
