/** Nanoseconds for each thing that is counted, fitted to the games of the benchmark on one ordinary core. */
const COSTS = { playouts: 1000, steps: 35, draws: 40, listed: 25, listedObjects: 200, read: 60, chapters: 3000 };

/** Counts of what imagined games have taken, from which their time can be foreseen without a clock. */
export class Effort {
  decisions = 0;
  /** Decisions, taken alone, in which the candidates differed in the objective. */
  telling = 0;
  playouts = 0;
  /** Playouts that were cut off. */
  unfinished = 0;
  steps = 0;
  draws = 0;
  /** Items in the lists of actions and of weights that the game built, and how many of the actions were objects. */
  listed = 0;
  listedObjects = 0;
  /** Values in the states and views that were read. */
  read = 0;
  /** Told in imagining hidden states. */
  chapters = 0;

  /** Right within a factor of two or three, since a step may do any amount of work that is not counted. */
  get seconds(): number {
    return Object.entries(COSTS).reduce((sum, [name, cost]) => sum + cost * this[name as keyof typeof COSTS], 0) / 1e9;
  }
}
