/** All that a seat knows of a game with hidden information. Nothing else in this folder ever meets the true state. */
import { copyData, sameData } from '../../engine/plain-data.js';
import type { RuleSet } from '../../engine/ruleset.js';

/** A step after which the seat saw something new, or in which it was asked. Steps that it cannot notice are left out. */
export interface Sighting {
  /** Its legal actions, if it was asked. */
  options?: readonly unknown[];
  action?: unknown;
  view?: unknown;
  /** It is being asked now, so there is no action or view yet. */
  isPending: boolean;
}

/** A view is promised only while somebody is about to move. One that fails at another time shows nothing. */
export function glimpse(ruleSet: RuleSet, state: unknown, seat: number): unknown {
  try {
    return ruleSet.view(state, seat);
  } catch {
    return undefined;
  }
}

export class Sightings {
  readonly list: Sighting[] = [];
  private readonly opening: unknown;

  constructor(
    private readonly ruleSet: RuleSet,
    readonly seat: number,
  ) {
    this.opening = glimpse(ruleSet, ruleSet.play.start(), seat);
  }

  viewBefore(index: number): unknown {
    return index === 0 ? this.opening : this.list[index - 1].view;
  }

  /** The seat is asked. Saying so twice, as for a hint and then a move, counts once. */
  beforeChoice(state: unknown): void {
    if (this.list.at(-1)?.isPending) return;
    this.list.push({ options: copyData(this.ruleSet.actions(state, this.seat)), isPending: true });
  }

  chose(action: unknown): void {
    this.list[this.list.length - 1].action = copyData(action);
  }

  afterStep(state: unknown): void {
    const view = glimpse(this.ruleSet, state, this.seat);
    const last = this.list.at(-1);
    if (last?.isPending) Object.assign(last, { view: copyData(view), isPending: false });
    else if (!sameData(view, this.viewBefore(this.list.length)))
      this.list.push({ view: copyData(view), isPending: false });
  }
}
