import { RunError } from '../../engine/errors.js';
import type { Address } from './address.js';
import type { Notify } from './link.js';
import type { WorkerIdentity } from './protocol.js';

/** Time is counted in the run's own beats, so that a run that was held up does not take its workers for dead. */
const BEATS_UNTIL_GONE = 5;
const BEATS_UNTIL_NOTICE = 2;
const BEATS_UNTIL_REFUSED = 3;

/** The workers that have answered a run, and what the user should hear of them. */
export class Roster {
  /** Of the workers that can serve the run. */
  threads = 0;
  private readonly present = new Map<string, { threads: number; heard: number }>();
  private readonly refusals = new Map<string, string>();
  private told = 0;
  private beats = 0;
  private idleBeats = 0;
  private firstRefused = Infinity;
  private everServed = false;

  constructor(
    private readonly address: Address,
    private readonly notify: Notify,
  ) {}

  greet({ id, name }: WorkerIdentity, threads: number, refusal: string | undefined): void {
    if (refusal === undefined) {
      this.everServed = true;
      this.threads += threads - (this.present.get(id)?.threads ?? 0);
      this.present.set(id, { threads, heard: this.beats });
    } else if (!this.refusals.has(refusal)) {
      this.firstRefused = Math.min(this.firstRefused, this.beats);
      this.refusals.set(refusal, `The worker ${name} cannot serve this run: ${refusal}`);
    }
    if (!this.everServed) return;
    for (const text of [...this.refusals.values()].slice(this.told)) this.notify(`${text} The run goes on without it.`);
    this.told = this.refusals.size;
  }

  drop(id: string): void {
    this.threads -= this.present.get(id)?.threads ?? 0;
    this.present.delete(id);
  }

  /** Returns the error that ends the run, if there are workers and none has ever been able to serve it. */
  beat(): RunError | undefined {
    this.beats++;
    for (const [id, { heard }] of this.present) if (this.beats - heard > BEATS_UNTIL_GONE) this.drop(id);
    this.idleBeats = this.threads > 0 ? 0 : this.idleBeats + 1;
    if (!this.everServed && this.refusals.size > 0) {
      const [first] = this.refusals.values();
      return this.beats - this.firstRefused >= BEATS_UNTIL_REFUSED ? new RunError(first) : undefined;
    }
    if (this.idleBeats === BEATS_UNTIL_NOTICE) {
      this.notify(
        `No workers are serving this run at ${this.address}, so it waits. Start one with \`sim worker --queue URL\`.`,
      );
    }
    return undefined;
  }
}
