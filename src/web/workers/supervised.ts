import { ALIVE, OPENED, READY } from './life.js';
import { startWorker } from './start-worker.js';

/** How long a worker may keep new work waiting behind work that nobody wants, before it is replaced. */
export const IMPATIENCE_MS = 500;

export interface Supervision<Reply> {
  /** The text of a script that calls `serve`. */
  script: string;
  opening: unknown;
  /** The limit of one step, where the worker runs users' code. */
  stepTimeout?: number;
  onReply(reply: Reply): void;
  /** The worker has been ended. */
  onDeath(cause: string): void;
}

/** Opening takes milliseconds. Now and then Firefox leaves a worker stuck there for good, as it starts workers of its own. */
const OPENING_MS = 1000;

/** A Web Worker that is ended if it falls silent: in a call that never returns to users' code, no clock there ticks. */
export class Supervised<Message, Reply> {
  private worker: Worker;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isListening = false;
  /** All that was sent, until the worker has opened. */
  private early: unknown[] | undefined;
  private silentSeconds = 0;

  constructor(private readonly supervision: Supervision<Reply>) {
    this.early = [supervision.opening];
    this.worker = this.start(OPENING_MS);
  }

  get isReady(): boolean {
    return this.early === undefined;
  }

  send(message: Message): void {
    this.early?.push(message);
    if (this.isListening) this.worker.postMessage(message);
  }

  end(): void {
    clearTimeout(this.timer);
    this.isListening = false;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
  }

  private start(allowed: number): Worker {
    const worker = startWorker(this.supervision.script);
    worker.onerror = (event) => {
      event.preventDefault();
      this.die(`The work stopped: ${event.message?.replace(/\.$/, '') || 'the browser could not go on with it'}.`);
    };
    worker.onmessage = ({ data }) => {
      this.silentSeconds = 0;
      if (data === READY) {
        this.isListening = true;
        for (const message of this.early ?? []) worker.postMessage(message);
        this.timer = setTimeout(() => {
          this.end();
          this.worker = this.start(2 * allowed);
        }, allowed);
      } else if (data === OPENED) {
        clearTimeout(this.timer);
        this.early = undefined;
        this.watch();
      } else if (data !== ALIVE) this.supervision.onReply(data);
    };
    return worker;
  }

  private watch(): void {
    const { stepTimeout } = this.supervision;
    if (stepTimeout === undefined) return;
    // Turns of the timer are counted, so that a computer's sleep is no silence.
    const patience = Math.ceil(15 + 9 * stepTimeout);
    this.timer = setTimeout(() => {
      if (this.silentSeconds++ === 0) this.worker.postMessage(ALIVE);
      if (this.silentSeconds <= patience) return this.watch();
      this.die(
        `The game's code gave no sign of life for ${patience} seconds, so it may be an endless loop. It was stopped.`,
      );
    }, 1000);
  }

  private die(cause: string): void {
    this.end();
    this.supervision.onDeath(cause);
  }
}
