/** A few plain games show what a state looks like. They give hints only: the compiled code checks all that it assumes. */
import { UNDER_WAY } from '../../engine/ending.js';
import type { Match } from '../../engine/match.js';
import { isObject } from '../../engine/plain-data.js';
import { Refusal } from '../refusal.js';

const MOST = { games: 60, parts: 12_000, depth: 8, partsOfOne: 600 };

/** An object as it was at one moment. */
export class Snapshot {
  constructor(
    readonly original: object,
    /** A list has none, and nor has what is shared, which is not looked into. */
    readonly keys: readonly string[] | undefined,
    readonly parts: unknown[],
  ) {}
}

/** A primitive or a snapshot, as it was before this step of a game. */
export interface Sighting {
  value: unknown;
  step: number;
}

export class Sample {
  /** Of `[state, notes]`. */
  readonly sightings: Sighting[] = [];
  readonly opening: Snapshot;
  /** The objects of the game that the match is left about to play. */
  readonly owned: ReadonlySet<object>;
  wholeScores = true;
  private readonly firstGames = new Map<object, number>();
  private readonly shared = new Set<object>();
  private parts = 0;

  /** `begin` starts the sample's nth game, from 0. No more than `games` are played, unless that is 1. */
  constructor(match: Match, begin: (game: number) => void, games: number, maxSteps: number) {
    for (let game = 0; game < 2 || (game < Math.min(games, MOST.games) && this.parts < MOST.parts); game++) {
      begin(game);
      match.counters.fill(0);
      const until = this.parts + MOST.parts / 2;
      for (let step = 0; step < maxSteps && match.result === UNDER_WAY && this.parts < until; step++) {
        const before = this.parts;
        this.sightings.push({ value: this.snapshot([match.state, match.notes], game, 0), step });
        if (this.parts - before > MOST.partsOfOne) throw new Refusal('the state is too large');
        match.takeStep();
      }
      if (match.scored && match.scores.some((score) => (score | 0) !== score)) this.wholeScores = false;
    }
    // Whatever start() sets up outside the state is then read as it is when a game begins.
    begin(0);
    this.opening = this.snapshot([match.state, match.notes], -1, 0) as Snapshot;
    this.owned = new Set(
      [...this.firstGames.keys()].filter(
        (each) => !this.shared.has(each) && !Object.isFrozen(each) && this.firstGames.get(each) === -1,
      ),
    );
  }

  /** Whether it belongs to no one game, as a card from a list in the rules does. */
  isShared({ original }: Pick<Snapshot, 'original'>): boolean {
    return this.shared.has(original) || Object.isFrozen(original);
  }

  private snapshot(value: unknown, game: number, depth: number): unknown {
    this.parts++;
    if (!isObject(value)) return value;
    if (depth > MOST.depth) throw new Refusal('the state is nested too deeply');
    const firstGame = this.firstGames.get(value);
    if (firstGame !== game) this.firstGames.set(value, game);
    if (firstGame !== game && firstGame !== undefined) this.shared.add(value);
    if (this.isShared({ original: value })) return new Snapshot(value, undefined, []);
    const keys = Object.keys(value);
    const dense = Array.isArray(value) && keys.length === value.length;
    const made = new Snapshot(value, dense ? undefined : keys, []);
    if (!dense && Object.getPrototypeOf(value) !== Object.prototype)
      throw new Refusal('the state or the notes hold something that is no plain data');
    for (const part of Object.values(value)) made.parts.push(this.snapshot(part, game, depth + 1));
    return made;
  }
}
