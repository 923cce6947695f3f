/** A Web Worker that plays tasks, and answers in the order that it was asked. */
import { InputError } from '../../engine/errors.js';
import type { Bundle } from '../../experiment/code-host.js';
import { Sources } from '../../experiment/sources.js';
import type { Task } from '../../sim/task.js';
import { TaskPlayer } from '../../sim/task-player.js';
import { webCode } from '../code/web-code.js';
import { serve } from './life.js';

/** A change has to wait for the tasks in flight, so they are kept short. */
const TASK_LIMIT_MS = 35;

export interface Assignment {
  /** Those that the worker has not been sent yet. */
  bundles: Bundle[];
  task: Task;
}

serve((stepTimeout: number) => {
  const sources = new Sources(
    webCode(stepTimeout, () => {
      throw new InputError('A worker is handed its code.');
    }),
  );
  const player = new TaskPlayer(sources);
  return ({ bundles, task }: Assignment) => {
    for (const bundle of bundles) sources.addBundle(bundle);
    postMessage(player.play(task, TASK_LIMIT_MS));
  };
});
