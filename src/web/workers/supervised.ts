import { ALIVE, READY } from './life.js';

/** How long a worker may keep new work waiting behind work that nobody wants, before it is replaced. */
export const IMPATIENCE_MS = 500;

export interface Supervision<Reply> {
  /** The address of a script that calls `serve`. */
  script: string;
  opening: unknown;
  /** The limit of one step, where the worker runs users' code. */
  stepTimeout?: number;
  onReply(reply: Reply): void;
  /** The worker has been ended. */
  onDeath(cause: string): void;
}

/** A Web Worker that is ended if it falls silent: in a call that never returns to users' code, no clock there ticks. */
export class Supervised<Message, Reply> {
  private readonly worker: Worker;
  private readonly timer: ReturnType<typeof setInterval> | undefined;
  private unsent: unknown[] | undefined;
  private silentSeconds = 0;

  constructor({ script, opening, stepTimeout, onReply, onDeath }: Supervision<Reply>) {
    const die = (cause: string) => {
      this.end();
      onDeath(cause);
    };
    this.unsent = [opening];
    this.worker = new Worker(script);
    this.worker.onerror = (event) => {
      event.preventDefault();
      die(`The work stopped: ${event.message || 'the browser could not go on with it'}.`);
    };
    this.worker.onmessage = ({ data }) => {
      this.silentSeconds = 0;
      if (data === READY) {
        for (const message of this.unsent ?? []) this.worker.postMessage(message);
        this.unsent = undefined;
      } else if (data !== ALIVE) onReply(data);
    };
    if (stepTimeout === undefined) return;
    // A busy browser can hold up a sound worker for long. Turns of the timer are counted, so that sleep is no silence.
    const patience = Math.ceil(15 + 9 * stepTimeout);
    this.timer = setInterval(() => {
      if (!this.isReady) return;
      if (this.silentSeconds++ === 0) this.worker.postMessage(ALIVE);
      if (this.silentSeconds > patience)
        die(
          `The game's code gave no sign of life for ${patience} seconds, so it may be an endless loop. It was stopped.`,
        );
    }, 1000);
  }

  get isReady(): boolean {
    return this.unsent === undefined;
  }

  send(message: Message): void {
    if (this.unsent === undefined) this.worker.postMessage(message);
    else this.unsent.push(message);
  }

  end(): void {
    clearInterval(this.timer);
    this.worker.onmessage = null;
    this.worker.terminate();
  }
}

export const addressOf = (script: string): string =>
  URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
