/**
 * The strategy `search`, version 1. Recorded seeds have to give the same games for ever, so nothing in this folder may
 * change a choice: a better search is a new version beside this one. It uses no arithmetic that differs by machine.
 */
import { type AnyPlayer, seeingState } from '../engine/ask.js';
import { die } from '../engine/dice/dice.js';

import { allowedAmong } from '../engine/ruleset.js';
import type { Luck, Mind } from '../engine/strategy.js';
import { Effort } from './effort.js';
import { meanOf } from './halving.js';
import { Imagination } from './hidden/imagination.js';
import { Sightings } from './hidden/sightings.js';
import type { SearchTask } from './task.js';
import { Thinker, type Thought } from './thinker.js';
import { seedOf } from './words.js';

const GAINS_REMEMBERED = 8;

const byte = die(256);

const seedFrom = (luck: Luck): number =>
  luck.roll(byte) ^ (luck.roll(byte) << 8) ^ (luck.roll(byte) << 16) ^ (luck.roll(byte) << 24);

/** What a searcher may have from others: those of earlier games, or the person whom it advises. */
interface Shared {
  effort?: Effort;
  thinker?: Thinker;
  sightings?: Sightings;
}

/** One seat's search, for one game. It is shown the true state, and where there is a view it takes only that. */
export class Searcher {
  readonly sightings: Sightings | undefined;
  private readonly thinker: Thinker;
  private readonly imagination: Imagination | undefined;
  /** Where playouts do not end, it leaves ever more decisions to the rollouts before it tries again. */
  private rest = { length: 0, left: 0 };
  private gains: number[] = [];

  constructor(
    private readonly task: SearchTask,
    private readonly seat: number,
    { effort = new Effort(), thinker = new Thinker(task, effort), sightings }: Shared = {},
  ) {
    const { ruleSet } = task;
    this.thinker = thinker;
    this.sightings = ruleSet.play.view && (sightings ?? new Sightings(ruleSet, seat));
    this.imagination = this.sightings && new Imagination(task, this.sightings, effort);
  }

  think(state: unknown, seed: number): Thought {
    this.sightings?.beforeChoice(state);
    const rests = this.rest.left-- > 0;
    // A decision without playouts reads only the seat's view and its actions.
    const worlds = rests ? [state] : (this.imagination?.states(seedOf(seed, -2)) ?? [state]);
    const budget = rests ? 0 : this.task.budget;
    const thought = this.thinker.think(worlds, { seat: this.seat, seed, budget, usualGain: meanOf(this.gains) });
    this.gains = [...this.gains.slice(1 - GAINS_REMEMBERED), Math.max(0, thought.gain)];
    const length = thought.isHopeless ? 2 * this.rest.length + 1 : 0;
    if (!rests) this.rest = { length, left: length };
    return thought;
  }

  choose(state: unknown, luck: Luck): unknown {
    const { ruleSet, isBanned } = this.task;
    const legal = ruleSet.actions(state, this.seat);
    const allowed = isBanned === undefined ? legal : allowedAmong(legal, isBanned);
    this.sightings?.beforeChoice(state);
    const chosen = allowed.length === 1 ? allowed[0] : this.think(state, seedFrom(luck)).action;
    this.sightings?.chose(chosen);
    return ruleSet.ownAction(chosen, state, this.seat);
  }
}

/** `effort` counts its work. */
export function searchPlayer(task: SearchTask, effort = new Effort()): AnyPlayer {
  const thinker = new Thinker(task, effort);
  const player = {
    eachGame(): Mind<unknown, unknown> {
      let searcher: Searcher | undefined;
      const at = (seat: number): Searcher => {
        searcher ??= new Searcher(task, seat, { effort, thinker });
        return searcher;
      };
      const mind: Mind<unknown, unknown> = {
        choose: (state, seat, luck) => at(seat).choose(state, luck),
        observe: (_actions, state, seat) => at(seat).sightings?.afterStep(state),
      };
      seeingState.add(mind);
      return mind;
    },
  };
  seeingState.add(player);
  return player;
}
