import { nextTurn } from '../engine/portable.js';
import type { Sources } from '../experiment/sources.js';
import type { Backend, Task, TaskResult } from './task.js';
import { TaskPlayer } from './task-player.js';

/** Plays on the calling thread, for games that were passed as objects and so cannot be sent to another. */
export class ThisThread implements Backend {
  readonly workers = 1;
  readonly taskMilliseconds = 20;
  private readonly player: TaskPlayer;
  private closed = false;

  constructor(sources: Sources) {
    this.player = new TaskPlayer(sources);
  }

  async play(task: Task): Promise<TaskResult> {
    await nextTurn();
    return this.closed ? { played: [], milliseconds: 0 } : this.player.play(task, 2 * this.taskMilliseconds);
  }

  async close(): Promise<void> {
    this.closed = true;
  }
}
