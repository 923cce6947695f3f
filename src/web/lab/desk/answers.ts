import { answer } from '../../../analysis/questions.js';
import type { Result } from '../../../analysis/results.js';
import { InputError } from '../../../engine/errors.js';
import { grouped } from '../../../engine/words.js';
import type { LabSettings } from '../../../experiment/lab-settings.js';
import { FEWEST_GAMES } from '../../../report/lab/plain.js';
import { worded } from '../../../report/words/worded.js';
import type { Answer, Given } from '../protocol.js';
import type { Call, Desk, LabJob } from './desk.js';
import { formBasis, formOf } from './form.js';
import { runInStages } from './in-stages.js';
import { savedFile } from './saved-file.js';
import { shown } from './shown.js';

/** A run may get a few stages further before it hears that it was stopped. */
const STAGES_KEPT = 6;

/** A handful of games may well all end alike, which a finding would take for a rule. */
const TOO_EARLY = { finding: 'Too few games have been played so far to say.', differences: [] };

/** Answers the form, and keeps the latest answer to make files of. */
export class Answers {
  private basis: ReturnType<typeof formBasis> | undefined;
  private latest: { job: LabJob; result: Result }[] = [];

  constructor(private readonly desk: Desk) {}

  async ask(given: LabSettings, call: Call): Promise<Answer> {
    const { desk } = this;
    const [game, { settings, leftOut }] = [await desk.game(), await desk.fitted(given)];
    this.basis ??= formBasis(desk, game);
    const form = formOf(desk, game, await this.basis, settings.rules);
    call.tell({ form, leftOut });
    const job = await desk.jobOf(settings);
    const { n, precision } = job.plan.experiment;
    const slow = job.plan.forecast && settings.question === 'run';
    call.tell({ n, progress: slow ? { text: 'search thinks before each move…' } : undefined });

    const show = (figures: Result): Answer => {
      call.signal.throwIfAborted();
      const result = worded(figures);
      this.latest = [{ job, result }, ...this.latest.filter((kept) => kept.job === job)].slice(0, STAGES_KEPT);
      return shown(result);
    };
    const [{ question }, controls] = [settings, desk.controlsOf(call)];
    // A race settles for itself which cells play on.
    if (question !== 'run' || job.plan.experiment.untilBest)
      return show(await answer(question === 'respond' ? 'solve' : question, job, controls));
    const result = await runInStages(job, controls, (stage) => {
      const { n: games } = stage.experiment;
      const progress =
        precision === null
          ? { text: `${grouped(games)} of ${grouped(n)} games`, part: games / n }
          : { text: `${grouped(games)} games so far` };
      call.tell({ answer: { ...show(stage), ...(games < FEWEST_GAMES && TOO_EARLY) }, progress });
    });
    return show(result);
  }

  file(which: Given<'file'>): string {
    const kept = this.latest.find(({ result }) => which.games === undefined || which.games === result.experiment.n);
    if (kept === undefined) throw new InputError('That answer is no longer kept. Ask for it again.');
    return savedFile(this.desk.opening, kept.job, kept.result, which);
  }
}
