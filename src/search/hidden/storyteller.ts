import { BaseTable } from '../../engine/base-table.js';
import type { Dice } from '../../engine/dice/dice.js';
import { UNDER_WAY } from '../../engine/ending.js';
import { copyData, sameData } from '../../engine/plain-data.js';
import { beat } from '../../engine/pulse.js';
import type { Effort } from '../effort.js';
import { Policy } from '../policy.js';
import type { SearchTask } from '../task.js';
import type { Draw, Draws } from './draws.js';
import { ASTRAY, type Misfit, misfitOf } from './misfit.js';
import { glimpse, type Sighting, type Sightings } from './sightings.js';

/** Steps in a row that the seat does not notice. */
const MOST_UNNOTICED = 1000;
/** The others are taken to follow trusted rollouts seven times in eight, and else to move at random. */
const WHIM = [7, 1];
const STOPPED = Symbol('stopped');

/** What may have happened from one sighting to the next. */
export interface Chapter {
  draws: readonly Draw[];
  /** The state after it or, where the seat is being asked now, the state that it is asked in. */
  end: unknown;
  /** Undefined if it agrees with its sighting. Measuring takes time, so it waits until it is called for. */
  misfit: (() => Misfit) | undefined;
}

/** The table at which the game so far is played again, with the seat's own moves and imagined ones for the others. */
export class Storyteller extends BaseTable {
  private readonly policy: Policy;
  private state: unknown;
  private sighting: Sighting = { isPending: false };
  private wasAsked = false;
  private stop: Pick<Chapter, 'misfit'> | undefined;

  constructor(
    private readonly task: SearchTask,
    private readonly draws: Draws,
    private readonly effort: Effort,
    private sightings: Sightings,
  ) {
    super(task.ruleSet);
    this.policy = new Policy(task, draws, effort);
  }

  /** Tells the chapter that leads to a sighting, with the draws of its last telling. */
  tell(start: unknown, index: number, before: readonly Draw[]): Chapter {
    const { draws } = this;
    this.state = copyData(start);
    this.sighting = this.sightings.list[index];
    this.effort.chapters++;
    this.wasAsked = false;
    this.stop = undefined;
    this.reopen();
    draws.beginChapter(before);
    const misfit = this.playUntilNoticed(this.sightings.viewBefore(index));
    return { draws: draws.made, end: this.state, misfit };
  }

  roll<T>(dice: Dice<T>): T {
    return this.draws.roll(dice);
  }

  pick(weights: readonly number[]): number {
    return this.draws.pick(weights);
  }

  override chooseCard(cards: readonly unknown[], from: number): number {
    return this.draws.among('card', cards, from);
  }

  ask(seat: number): unknown {
    const { policy, draws, state } = this;
    if (seat === this.sightings.seat) return this.ownMove();
    if (this.task.trustsRollouts && !policy.remembers && draws.pick(WHIM, 'whim') === 0)
      return policy.choose(state, seat);
    const legal = policy.legal(state, seat);
    return legal[draws.among('move', legal, 0)];
  }

  /** The seat goes first, since the story may stop at its move. */
  askAll(): unknown[] {
    const own = this.ownMove();
    return Array.from({ length: this.players }, (_, seat) => (seat === this.sightings.seat ? own : this.ask(seat)));
  }

  count(): void {}

  private ownMove(): unknown {
    const { options, action, isPending } = this.sighting;
    const legal = this.policy.legal(this.state, this.sightings.seat);
    this.wasAsked = true;
    if (!sameData(legal, options)) this.stop = { misfit: this.apart(options, legal, ASTRAY) };
    else if (isPending) this.stop = { misfit: undefined };
    // The game's own item, in case it tells actions apart by identity.
    else return legal.find((each) => sameData(each, action));
    throw STOPPED;
  }

  private playUntilNoticed(lastView: unknown): Chapter['misfit'] {
    const { ruleSet, state, table, sighting } = this;
    const { step, notes } = ruleSet.play;
    for (let steps = 0; steps < MOST_UNNOTICED; steps++) {
      beat();
      this.effort.steps++;
      try {
        step(state, table, notes?.());
      } catch (thrown) {
        if (this.stop === undefined) throw thrown;
      }
      if (this.stop !== undefined) return this.stop.misfit;
      const view = glimpse(ruleSet, state, this.sightings.seat);
      const isAstray = this.result !== UNDER_WAY || this.wasAsked !== (sighting.options !== undefined);
      if (this.result === UNDER_WAY && !this.wasAsked && sameData(view, lastView)) continue;
      return isAstray || !sameData(view, sighting.view)
        ? this.apart(sighting.view, view, isAstray ? ASTRAY : 0)
        : undefined;
    }
    return this.apart(undefined, undefined, ASTRAY);
  }

  private apart(seen: unknown, imagined: unknown, more: number): () => Misfit {
    return () => {
      const { size, lacking } = misfitOf(seen, imagined, this.effort);
      return { size: size + more, lacking };
    };
  }
}
