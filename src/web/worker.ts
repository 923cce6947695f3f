/** A Web Worker. Its first message is the code, and each later one a task. */
import type { Bundle } from '../experiment/code-host.js';
import { Sources } from '../experiment/sources.js';
import type { Task } from '../sim/task.js';
import { TaskPlayer } from '../sim/task-player.js';
import { webCode } from './web-code.js';

self.onmessage = ({ data: bundles }: MessageEvent<Bundle[]>) => {
  const player = new TaskPlayer(new Sources(webCode(bundles), bundles));
  self.onmessage = ({ data: task }: MessageEvent<Task>) => postMessage(player.play(task));
};
