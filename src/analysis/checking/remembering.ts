import { type Dice, requireDice } from '../../engine/dice/dice.js';
import { Match } from '../../engine/match.js';
import { copyData } from '../../engine/plain-data.js';

/** A match that keeps a copy of each answer that it has given in the latest step. */
export class Remembering extends Match {
  draws: unknown[] = [];
  actions: unknown[] = [];

  override takeStep(): void {
    [this.draws, this.actions] = [[], []];
    super.takeStep();
  }

  override roll<T>(dice: Dice<T>, seat?: number): T {
    return noted(this.draws, super.roll(requireDice(dice), seat));
  }

  override pick(weights: readonly number[], seat?: number): number {
    return noted(this.draws, super.pick(weights, seat));
  }

  override chooseCard(cards: readonly unknown[], from: number, seat: number | undefined): number {
    return from + noted(this.draws, super.chooseCard(cards, from, seat) - from);
  }

  override ask(seat: number): unknown {
    return noted(this.actions, super.ask(seat));
  }
}

export function noted<T>(answers: unknown[], answer: T): T {
  answers.push(copyData(answer));
  return answer;
}
