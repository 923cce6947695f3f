import type { Sliced } from '../work.js';
import type { Explorer } from './explorer.js';
import { StateIndex } from './state-index.js';

/** Unlike that of any ending. */
const CUT_OFF_RESULT = -2;

/** One round in full: enough to play it again from any state. */
interface Round {
  actions: readonly unknown[];
  answers: readonly number[];
}

/** The chance of each effect. The list may be shorter than the effects met later. */
export type Spread = number[];

/** Numbers the rounds by what they do to the opening state: the state, the ending, the length and the counts after them. */
export class Effects {
  readonly opening: unknown;
  /** By effect: a few of its rounds, which stand for the rest and test that claim. */
  readonly examples: Round[][] = [];
  private readonly timesSeen: number[] = [];
  private readonly numbers = new StateIndex();

  constructor(private readonly explorer: Explorer) {
    this.opening = explorer.ruleSet.play.start();
  }

  /** The effect of the explorer's last run, which took these actions. */
  ofRun(actions: readonly unknown[]): number {
    const { explorer, numbers, timesSeen } = this;
    const { counted, scores } = explorer;
    const { codec } = numbers;
    const { tokens } = codec;
    codec.encode(explorer.after);
    tokens.push(explorer.cutOff ? CUT_OFF_RESULT : explorer.result);
    tokens.push(explorer.length);
    for (let column = 0; column < counted.length; column++) codec.appendNumber(counted[column], tokens);
    for (let seat = 0; explorer.scored && seat < scores.length; seat++) codec.appendNumber(scores[seat], tokens);
    const effect = numbers.addTokens(tokens.items, 0, tokens.length);
    if (effect === timesSeen.length) {
      timesSeen.push(0);
      this.examples.push([]);
    }
    const seen = timesSeen[effect]++;
    if ((seen & (seen - 1)) === 0) this.examples[effect].push({ actions: [...actions], answers: explorer.trail });
    return effect;
  }

  *spreadOf(actions: readonly unknown[]): Sliced<Spread> {
    const spread: Spread = [];
    yield* this.explorer.enumerate(
      () => this.explorer.run(this.opening, actions),
      (chance) => {
        const effect = this.ofRun(actions);
        while (spread.length <= effect) spread.push(0);
        spread[effect] += chance;
      },
    );
    return spread;
  }
}

/** Adds to a total, which may have met fewer effects. */
export function addWeighted(total: Spread, spread: Readonly<Spread>, weight: number): void {
  while (total.length < spread.length) total.push(0);
  for (let effect = 0; effect < spread.length; effect++) total[effect] += weight * spread[effect];
}
