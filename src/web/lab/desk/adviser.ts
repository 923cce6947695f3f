import { type Advice, openAdvice } from '../../../analysis/advice.js';
import type { HandMatch } from '../../../analysis/by-hand/hand-match.js';
import type { Controls, Job } from '../../../analysis/job.js';
import { inLabWords } from '../../../report/lab/words.js';
import { adviceIntroduction, adviceText } from '../../../report/words/advice.js';
import type { Hint } from '../protocol.js';
import type { Call, Desk } from './desk.js';

/** A game within this many states is solved while a person reads the position. */
const FEW_STATES = 20_000;
const MEANWHILE = 'The exact chances are still being worked out.';

/** Gives hints in every game among the same players. While a large game is being solved, they are search's estimates. */
export class Adviser {
  private readonly parting = new AbortController();
  private onProgress: Controls['onProgress'];
  private quick: Promise<Advice> | undefined;
  private full: Promise<Advice> | undefined;
  private isSettled = false;

  constructor(
    private readonly desk: Desk,
    private readonly job: Job,
    private readonly people: readonly number[],
  ) {}

  async hint(match: HandMatch, seat: number, call: Call): Promise<Hint> {
    const { onProgress, maxStates } = this.desk.controlsOf(call);
    const from = async (advice: Advice): Promise<Hint> => {
      call.signal.throwIfAborted();
      const found = await advice.at(match, seat);
      const text = found
        ? adviceText(advice, found, seat, match.narrator.names[seat])
        : 'There is nothing to choose here.';
      return { text, basis: inLabWords(adviceIntroduction(advice)) };
    };
    this.onProgress = onProgress;
    this.quick ??= this.open(Math.min(FEW_STATES, maxStates ?? FEW_STATES)).catch(() => this.open(maxStates));
    const quick = await this.quick;
    if (!('refusal' in quick.basis) || !quick.basis.refusal.includes('--max-states')) return from(quick);
    if (!this.isSettled) call.tell({ hint: await from({ ...quick, basis: { ...quick.basis, refusal: MEANWHILE } }) });
    this.full ??= this.open(maxStates).finally(() => {
      this.isSettled = true;
    });
    return from(await this.full);
  }

  close(): void {
    this.parting.abort();
  }

  /** The solving outlives the call that began it, and reports to the latest. */
  private open(maxStates: number | undefined): Promise<Advice> {
    const { signal } = this.parting;
    return openAdvice(this.job, this.people, {
      maxStates,
      signal,
      onProgress: (progress) => this.onProgress?.(progress),
    });
  }
}
