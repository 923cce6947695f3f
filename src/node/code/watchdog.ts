/**
 * The watchdog thread. When a thread stays long in one piece of guarded work, this interrupts it through the inspector,
 * which leaves the work intact, and has it look at itself. It stops the work only if that thread asks it to.
 */
import { Session } from 'node:inspector';
import { workerData } from 'node:worker_threads';
import type { Board } from './watch.js';

const TICK_MS = 250;
const { key, runs, threads, visits }: Board = workerData;
const LOOK = { expression: `globalThis[Symbol.for(${JSON.stringify(key)})].look()` };

type Send = (method: string, params?: object) => Promise<{ result?: { value?: unknown } } | undefined>;

const toMainThread =
  (session: Session): Send =>
  (method, params) =>
    new Promise((resolve) => session.post(method, params, (_error, answer) => resolve(answer)));

/** A worker is reached through the main thread. One that has ended answers nothing. */
async function toWorker(session: Session, thread: number): Promise<Send> {
  let sessionId: string | undefined;
  let id = 0;
  session.on('NodeWorker.attachedToWorker', ({ params }) => {
    if (params.workerInfo.title.startsWith(`[worker ${thread}]`)) sessionId = params.sessionId;
  });
  await toMainThread(session)('NodeWorker.enable', { waitForDebuggerOnStart: false });
  return (method, params) =>
    new Promise((resolve) => {
      if (sessionId === undefined) return resolve(undefined);
      session.on('NodeWorker.detachedFromWorker', (event) => {
        if (event.params.sessionId === sessionId) resolve(undefined);
      });
      session.once('NodeWorker.receivedMessageFromWorker', (event) => resolve(JSON.parse(event.params.message).result));
      const message = JSON.stringify({ id: ++id, method, params });
      session.post('NodeWorker.sendMessageToWorker', { sessionId, message });
    });
}

async function visit(thread: number): Promise<void> {
  Atomics.add(visits, 0, 1);
  const session = new Session();
  session.connectToMainThread();
  const send = thread === 0 ? toMainThread(session) : await toWorker(session, thread);
  const answer = await send('Runtime.evaluate', LOOK);
  if (answer?.result?.value === true) await send('Runtime.terminateExecution');
  session.disconnect();
  Atomics.sub(visits, 0, 1);
}

const seen = new Int32Array(runs.length);
setInterval(() => {
  for (let slot = 0; slot < runs.length; slot++) {
    const run = runs[slot];
    // The thread posts its run again when it is visited, so one that has ended or is blocked is visited only once.
    if (run !== 0 && run === seen[slot] && Atomics.compareExchange(runs, slot, run, 0) === run) visit(threads[slot]);
    seen[slot] = run;
  }
}, TICK_MS);
