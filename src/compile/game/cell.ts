/** All the kernels of a cell, and the columns that they share. */
import { UNDER_WAY } from '../../engine/ending.js';
import { beat } from '../../engine/pulse.js';
import { type Reason, Refusal } from '../refusal.js';
import { Lanes } from '../trace/lanes.js';
import { Columns, Frame, type Kernel } from './columns.js';
import { counterColumn, LENGTH, SCORED, scoreColumn, trackColumn } from './outcome.js';
import type { Sample } from './sample.js';
import { Shaper } from './slots.js';
import { openingOf, StateColumns } from './state.js';
import { type Plan, pickColumn, RESULT, SEATING, type Subject, traceStep } from './step.js';
import { streamColumn } from './streams.js';

const MOST_TRACES = 8;

/** How much the compiler takes on trust. Where it is wrong, the price is a game for the plain player. */
export interface Attempt {
  bold: boolean;
  cycles: boolean;
  unsureRounds: number;
  reasons?: Reason[];
}

export interface TracedCell {
  start: Kernel;
  /** Those that are drawn from, each with the first of its four columns, and the key that they start from. */
  streams: { stream: number; column: number }[];
  schedule: Int32Array;
  /** They take turns. */
  steps: Kernel[];
  /** The first columns are a game's row, its result, its length and its metrics. */
  columns: number;
  seating: number | undefined;
  /** By player: the column that says which of its cast it is, where there are several. */
  picks: (number | undefined)[];
  /** The column of each value that is followed. */
  tracks: number[];
  /** The column that says whether there are scores, and the column of each. */
  scores: { flag: number; bySeat: number[]; whole: boolean } | undefined;
}

export const [ROW_COLUMN, RESULT_COLUMN, LENGTH_COLUMN] = [0, 1, 2];

/** `counters` are the match's counters, in the order that a sheet has them. */
export function traceCell(
  subject: Subject & { counters: readonly number[]; schedule: Int32Array },
  sample: Sample,
  attempt: Attempt,
): TracedCell {
  const shaper = new Shaper(sample, attempt.bold, attempt.cycles);
  const shape = shaper.slotOf(sample.sightings, true);
  const scoreKind = sample.wholeScores ? 'int' : 'float';
  const totals = [LENGTH, ...subject.counters.map(counterColumn)];
  for (let trace = 0; trace < MOST_TRACES; trace++) {
    beat();
    const columns = new Columns();
    for (const owner of ['row', RESULT, ...totals]) columns.of(owner);
    const plan: Plan = { ...attempt, shape, columns, scoreKind, stale: sample.owned };
    const steps = Array.from({ length: shaper.period }, (_, step) => traceStep(subject, plan, step));
    if (steps.some(({ grew }) => grew)) continue;

    const lanes = new Lanes();
    const start = new Frame(columns, lanes.graph);
    new StateColumns(lanes, start).write(shape, openingOf(lanes, sample), 0);
    if (lanes.doubts.length > 0) throw new Refusal(lanes.doubts[0].reason.why);
    start.write('row', lanes.graph.node('int', 'row', []));
    start.write(RESULT, UNDER_WAY);
    for (const total of totals) start.write(total, 0);
    const tracks = Array.from({ length: subject.tracks }, (_, track) => trackColumn(track));
    for (const track of tracks) start.write(track, Number.NaN, 'float');
    const used = new Set(steps.flatMap(({ streams }) => streams));
    const streams = [...used].map((stream) => ({ stream, column: columns.of(streamColumn(stream, 0)) }));
    const flag = columns.find(SCORED);
    if (flag !== undefined) start.write(SCORED, false, 'bool');
    const seats = [...Array(subject.ruleSet.play.players).keys()];
    const scores =
      flag === undefined
        ? undefined
        : { flag, bySeat: seats.map((seat) => columns.of(scoreColumn(seat), scoreKind)), whole: sample.wholeScores };
    return {
      start,
      streams,
      schedule: subject.schedule,
      steps: steps.map(({ kernel }) => kernel),
      tracks: tracks.map((track) => columns.of(track)),
      columns: columns.count,
      seating: columns.find(SEATING),
      picks: subject.cast.map((_, player) => columns.find(pickColumn(player))),
      scores,
    };
  }
  throw new Refusal('the state holds ever new texts');
}
