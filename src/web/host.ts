import { RunError } from '../engine/errors.js';
import type { Bundle } from '../experiment/code-host.js';
import type { Host } from '../sim/host.js';
import type { Backend, TaskResult } from '../sim/task.js';
import { webCode } from './web-code.js';

function workerPool(script: string, size: number, bundles: readonly Bundle[]): Backend {
  const pool = Array.from({ length: size }, () => {
    const worker = new Worker(script);
    // A worker answers in the order that it was asked.
    const waiting: { resolve(result: TaskResult): void; reject(error: Error): void }[] = [];
    worker.onmessage = ({ data }) => waiting.shift()?.resolve(data);
    worker.onerror = ({ message }) => waiting.shift()?.reject(new RunError(`A worker stopped: ${message}`));
    worker.postMessage(bundles);
    return { worker, waiting };
  });
  return {
    workers: size,
    taskMilliseconds: 50,
    play: (task) =>
      new Promise((resolve, reject) => {
        const { worker, waiting } = pool.reduce((a, b) => (b.waiting.length < a.waiting.length ? b : a));
        waiting.push({ resolve, reject });
        worker.postMessage(task);
      }),
    async close() {
      for (const { worker } of pool) worker.terminate();
    },
  };
}

/** `workerScript` is the address of `worker.ts`, bundled. */
export const webHost = (bundles: readonly Bundle[], workerScript: string, loadHighs: Host['loadHighs']): Host => ({
  ...webCode(bundles),
  openBackend: async (_game, sources) => workerPool(workerScript, navigator.hardwareConcurrency, sources.bundles),
  loadHighs,
});
