import { nextStep } from '../engine/next-step.js';
import { signOf } from '../engine/objective.js';
import { keyOf, placeOf, sameData } from '../engine/plain-data.js';
import type { Effort } from './effort.js';
import { type Candidate, halve, leadsOf, meanOf } from './halving.js';
import { Hand } from './hand.js';
import { mix } from './mixing.js';
import { Playout } from './playout.js';
import type { SearchTask } from './task.js';
import { Trials } from './trials.js';
import { seedOf, Words } from './words.js';
import { isForWinning } from './worth.js';

/** Seats are taken for a team if they all win or all lose this many playouts. */
const TEAM_TRIALS = 5;
/** A mix from fewer rounds than this is mostly noise, and leaves a part to trusted rollouts. */
const ROUNDS_TO_OUTGROW = 20;

/** What a search makes of a decision. */
export interface Thought {
  action: unknown;
  /** The best first. A move has the mean objective of its `games` as its `value` or, if simultaneous, a `weight`. */
  moves: { action: unknown; value?: number; games?: number; weight?: number }[];
  /** How much better the choice did than the candidates on average. */
  gain: number;
  /** No game that was played out came to an end. */
  isHopeless: boolean;
}

export interface Occasion {
  seat: number;
  seed: number;
  budget: number;
  /** What a decision has lately been worth to the seat. */
  usualGain: number;
}

/** At most `most` of the actions, in random order, so that neither a tie nor a small budget favours the first listed. */
function someOf(actions: readonly unknown[], most: number, words: Words): unknown[] {
  const some = [...actions];
  const count = Math.min(some.length, most);
  for (let at = 0; at < count; at++) {
    const other = at + words.below(some.length - at);
    [some[at], some[other]] = [some[other], some[at]];
  }
  return some.slice(0, count);
}

/** Decides in states that it is given, and keeps nothing from one decision to the next. */
export class Thinker {
  private readonly playout: Playout;

  constructor(
    private readonly task: SearchTask,
    private readonly effort: Effort,
  ) {
    this.playout = new Playout(task, effort);
  }

  /** `worlds` are the states that the game may be in. In all of them, the seat is about to choose from the same actions. */
  think(worlds: readonly unknown[], occasion: Occasion): Thought {
    const { playout, task } = this;
    const { seat, seed, budget } = occasion;
    const words = new Words(seedOf(seed, -1));
    playout.begin(seat, seed);
    this.effort.decisions++;
    const trials = new Trials(playout, worlds, budget);
    const need = budget > 0 && playout.players > 1 ? nextStep(task.ruleSet, worlds[0], []).need : undefined;
    const isSimultaneous = need?.kind === 'decision' && need.simultaneous;
    return isSimultaneous && !this.isTeam(trials)
      ? this.together(trials, seat, words)
      : this.alone(trials, occasion, words);
  }

  /** A team has nobody to keep guessing, so each member takes its best move beside what the rollouts do. */
  private isTeam(trials: Trials): boolean {
    const { playout } = this;
    if (trials.left < 2 * TEAM_TRIALS || !isForWinning(this.task.objective)) return false;
    for (let luck = 0; luck < TEAM_TRIALS; luck++) {
      trials.play([], luck, Infinity);
      if (playout.result !== 0 && playout.result !== (1 << playout.players) - 1) return false;
    }
    return true;
  }

  private alone(trials: Trials, { seat, usualGain }: Occasion, words: Words): Thought {
    const { movers } = this.playout;
    const { trustsRollouts, objective } = this.task;
    const [state] = trials.worlds;
    const allowed = movers.movesOf(state, seat);
    const usual = trustsRollouts ? placeOf(movers.policy.choose(state, seat), allowed) : -1;
    const most = Math.max(2, trials.left >> 1);
    const actions =
      usual < 0
        ? someOf(allowed, most, words)
        : [allowed[usual], ...someOf(allowed.toSpliced(usual, 1), most - 1, words)];
    // Random rollouts waste the decision that a move keeps open, such as what to do after a reroll. The search will not.
    const ranked = halve(trials, seat, actions, {
      trustsFirst: usual >= 0,
      optionValue: trustsRollouts ? 0 : usualGain,
    });
    const rated = ({ action, measured: { sum, games } }: Candidate) => ({
      action,
      games,
      value: games > 0 ? (signOf(objective) * sum) / games + 0 : undefined,
    });
    const gain = meanOf(ranked.map((other) => meanOf(leadsOf(ranked[0], other))));
    const moves = ranked.map(rated);
    if (moves.some(({ value }) => value !== moves[0].value)) this.effort.telling++;
    return { action: ranked[0].action, moves, gain, isHopeless: trials.isHopeless };
  }

  private together(trials: Trials, seat: number, words: Words): Thought {
    const { playout, task } = this;
    const most = Math.max(2, trials.left >> 2);
    const hands = new Map<string, Hand>();
    const handIn = (world: unknown, each: number): Hand => {
      const moves = playout.movers.movesOf(world, each);
      const seen = each === seat || trials.worlds.length === 1 ? [] : [task.ruleSet.view(world, each), moves];
      const key = keyOf([each, seen]);
      const hand = hands.get(key) ?? new Hand(someOf(moves, most, words));
      hands.set(key, hand);
      return hand;
    };
    const tables = trials.worlds.map((world) =>
      Array.from({ length: playout.players }, (_, each) => handIn(world, each)),
    );
    const usual = task.trustsRollouts ? playout.movers.chooseBlind(trials.worlds[0], seat) : undefined;
    const rounds = mix(trials, tables, words, this.effort);
    const trust = usual === undefined ? 0 : Math.max(0, 1 - rounds / ROUNDS_TO_OUTGROW);
    const moves = tables[0][seat].answer().map(({ action, weight }) => ({ action, weight: (1 - trust) * weight }));
    const trusted = moves.find(({ action }) => sameData(action, usual));
    if (trusted !== undefined) trusted.weight += trust;
    else if (trust > 0) moves.push({ action: usual, weight: trust });
    moves.sort((a, b) => b.weight - a.weight);
    const { action } = moves[words.pick(moves.map(({ weight }) => weight))];
    return { action, moves, gain: 0, isHopeless: trials.isHopeless };
  }
}
