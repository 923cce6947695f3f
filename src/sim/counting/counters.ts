import type { Sheet } from '../sheet.js';
import type { Counter } from './counter.js';
import { lengthCounter } from './lengths.js';
import { metricCounter } from './metrics.js';
import type { Summed } from './objective.js';
import { objectiveCounter } from './objective.js';
import { outcomeCounter } from './outcomes.js';
import { scoreCounter } from './scores.js';

/** All that is counted of a cell's games. */
export const countersFor = (sheet: Sheet, summed?: Summed, brief = false): Counter[] => [
  outcomeCounter(sheet),
  lengthCounter(),
  scoreCounter(sheet),
  metricCounter(sheet, brief),
  ...(summed === undefined ? [] : [objectiveCounter(sheet, summed)]),
];
