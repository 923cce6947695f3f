const EVERY_MS = 1000;
/** A huge record takes seconds to write, and the work must not be mostly saving. */
const WORK_PER_SAVE = 10;

/** Saves when it is told to, and otherwise now and then. */
export class SavePace {
  private due = performance.now() + EVERY_MS;

  constructor(private readonly save: () => void) {}

  now(): void {
    const started = performance.now();
    this.save();
    const ended = performance.now();
    this.due = ended + Math.max(EVERY_MS, WORK_PER_SAVE * (ended - started));
  }

  ifDue(): void {
    if (performance.now() >= this.due) this.now();
  }
}
