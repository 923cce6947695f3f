import { type Job, withPlan } from '../../../analysis/job.js';
import { prepareStrategies } from '../../../analysis/prepare.js';
import { tellGame } from '../../../analysis/replay.js';
import { GameFault } from '../../../engine/errors.js';
import { capitalised, grouped } from '../../../engine/words.js';
import { resultText } from '../../../report/words/game-result.js';
import type { Given, Replay, Step } from '../protocol.js';
import type { Call, Desk } from './desk.js';
import { toldLine } from './told.js';

/** Tells simulated games. It keeps the latest cell, whose strategies may have taken long to solve. */
export class Replays {
  private latest: { key: string; job: Job } | undefined;

  constructor(private readonly desk: Desk) {}

  async tell({ settings, cell, game }: Given<'replay'>, call: Call): Promise<Replay> {
    const key = JSON.stringify([settings, cell]);
    if (this.latest?.key !== key) {
      const whole = await this.desk.jobOf(settings.question === 'tune' ? { ...settings, question: 'run' } : settings);
      const alone = withPlan(whole, { cells: [whole.plan.cells[cell] ?? whole.plan.cells[0]] });
      this.latest = { key, job: await prepareStrategies(alone, this.desk.controlsOf(call)) };
    }
    const { job } = this.latest;
    const [title, steps] = [`Game ${grouped(game)}`, [] as Step[]];
    const telling = tellGame({ ...job, cell: cell + 1, game });
    try {
      for (let next = telling.next(); ; next = telling.next()) {
        if (next.done) return { title, steps, ending: resultText(next.value, next.value.names, job.plan.facts) };
        steps.push({ ...next.value, heading: capitalised(next.value.heading), lines: next.value.lines.map(toldLine) });
      }
    } catch (error) {
      // The steps that lead up to a fault are the ones worth seeing.
      if (error instanceof GameFault) return { title, steps, ending: this.desk.problemOf(error).message };
      throw error;
    }
  }
}
