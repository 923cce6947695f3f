import { GameFault } from '../../engine/errors.js';
import type { Bundle } from '../../experiment/code-host.js';
import type { Backend, Task, TaskResult } from '../../sim/task.js';
import type { Assignment } from './player.js';
import { IMPATIENCE_MS, Supervised } from './supervised.js';

export interface PoolSetting {
  /** The text of `player.ts`, bundled. */
  script: string;
  stepTimeout: number;
  hasUserCode: boolean;
}

interface Pending {
  task: Task;
  bundles: readonly Bundle[];
  /** The backend that it was given to. */
  run: { closed: boolean };
  resolve(result: TaskResult): void;
  reject(error: Error): void;
}

class Player {
  pending: Pending[] = [];
  private worker: Supervised<Assignment, TaskResult> | undefined;
  private readonly known = new Set<string>();

  constructor(private readonly setting: PoolSetting) {
    this.start();
  }

  play(pending: Pending): void {
    const worker = this.worker ?? this.start();
    const bundles = pending.bundles.filter(({ id }) => !this.known.has(id));
    for (const { id } of bundles) this.known.add(id);
    this.pending.push(pending);
    worker.send({ bundles, task: pending.task });
  }

  /** One game can take minutes, and only ending the worker ends that. */
  leaveClosedRuns(): void {
    const [first] = this.pending;
    if (!first?.run.closed) return;
    setTimeout(() => {
      if (this.pending[0] !== first || !this.worker?.isReady) return this.leaveClosedRuns();
      this.worker.end();
      this.start();
      for (const pending of this.pending.splice(0)) if (!pending.run.closed) this.play(pending);
    }, IMPATIENCE_MS);
  }

  private start(): Supervised<Assignment, TaskResult> {
    const { script, stepTimeout, hasUserCode } = this.setting;
    this.known.clear();
    this.worker = new Supervised({
      script,
      opening: stepTimeout,
      stepTimeout: hasUserCode ? stepTimeout : undefined,
      onReply: (result) => this.pending.shift()?.resolve(result),
      onDeath: (cause) => {
        this.worker = undefined;
        for (const { reject } of this.pending.splice(0)) reject(new GameFault(cause));
      },
    });
    return this.worker;
  }
}

/** Workers that stay warm from one run to the next. */
export class Pool {
  private readonly players: Player[];

  constructor(setting: PoolSetting) {
    this.players = Array.from({ length: navigator.hardwareConcurrency || 2 }, () => new Player(setting));
  }

  /** Closing it leaves the workers running. */
  lend(bundles: readonly Bundle[]): Backend {
    const { players } = this;
    const run = { closed: false };
    return {
      workers: players.length,
      taskMilliseconds: 20,
      play: (task) =>
        new Promise((resolve, reject) => {
          const idlest = players.reduce((a, b) => (b.pending.length < a.pending.length ? b : a));
          idlest.play({ task, bundles, run, resolve, reject });
        }),
      async close() {
        run.closed = true;
        for (const player of players) player.leaveClosedRuns();
      },
    };
  }
}
