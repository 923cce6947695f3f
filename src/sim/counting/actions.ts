import { type ActionSums, byName, MOST_ACTIONS } from '../tally/parts/actions.js';
import { ActionTotal } from './action-total.js';

/** An action, with what became of it in the game under way. */
interface Entry {
  total: ActionTotal;
  inGame: boolean;
  taken: number;
  passed: number;
  forced: number;
  /** The last list that it was counted for, since a list may hold an action twice. */
  list: number;
}

/** A game that waits for its value. `counts` has three for each of `totals`: taken, passed over and forced. */
interface Noted {
  choices: number;
  totals: ActionTotal[];
  counts: number[];
}

/** Is told player 1's decisions as they are made, and joins them to each game's value once that is on the sheet. */
export class ActionCounter {
  private readonly entries = new Map<string, Entry>();
  /** The last name that is kept, once there are too many. */
  private last: string | undefined;
  /** Decisions in a row that had the same list on offer are counted together. */
  private offered: readonly string[] = [];
  private chosen: (Entry | undefined)[] = [];
  private lists = 0;
  private inGame: Entry[] = [];
  private choicesInGame = 0;
  private noted: Noted[] = [];
  private underWay = false;
  private games = 0;
  private choices = 0;

  /** `valueAt` gives NaN for a game without a value. */
  constructor(private readonly valueAt: (row: number) => number) {}

  beginGame(): void {
    this.endGame();
    this.underWay = true;
  }

  note(offered: readonly string[], taken: string): void {
    if (offered !== this.offered || this.chosen.length >= MOST_ACTIONS) this.countOffers();
    this.offered = offered;
    const entry = this.entryOf(taken);
    if (offered.some((name) => name !== taken)) this.chosen.push(entry);
    else if (entry !== undefined) entry.forced++;
  }

  /** Call it each time that the sheet has been filled. */
  countGames(): void {
    this.endGame();
    for (const [row, { choices, totals, counts }] of this.noted.entries()) {
      const value = this.valueAt(row);
      if (Number.isNaN(value)) continue;
      this.games++;
      this.choices += choices;
      for (let at = 0; at < totals.length; at++)
        totals[at].addGame(counts[3 * at], counts[3 * at + 1], counts[3 * at + 2], value);
    }
    this.noted = [];
  }

  /** Hands over the sums, and starts afresh. */
  finish(): ActionSums {
    const actions = this.prune().map(({ total }) => total.sums());
    const sums = { games: this.games, choices: this.choices, cut: this.last !== undefined, actions };
    this.entries.clear();
    this.last = undefined;
    this.games = this.choices = 0;
    return sums;
  }

  /** Undefined if the action is not kept. */
  private entryOf(name: string): Entry | undefined {
    let entry = this.entries.get(name);
    if (entry === undefined) {
      if (this.last !== undefined && byName(name, this.last) > 0) return undefined;
      entry = { total: new ActionTotal(name), inGame: false, taken: 0, passed: 0, forced: 0, list: 0 };
      this.entries.set(name, entry);
    }
    if (!entry.inGame) this.inGame.push(entry);
    entry.inGame = true;
    return entry;
  }

  private countOffers(): void {
    const { chosen } = this;
    const list = ++this.lists;
    for (const name of chosen.length > 0 ? this.offered : []) {
      const entry = this.entryOf(name);
      if (entry === undefined || entry.list === list) continue;
      entry.list = list;
      entry.passed += chosen.length;
    }
    for (const entry of chosen) {
      if (entry === undefined) continue;
      entry.taken++;
      // A game's isLegal may allow an action that it does not list.
      if (entry.list === list) entry.passed--;
    }
    this.choicesInGame += chosen.length;
    this.chosen = [];
    if (this.entries.size > 2 * MOST_ACTIONS) this.prune();
  }

  private endGame(): void {
    if (!this.underWay) return;
    this.countOffers();
    const counts: number[] = [];
    for (const entry of this.inGame) {
      counts.push(entry.taken, entry.passed, entry.forced);
      entry.taken = entry.passed = entry.forced = 0;
      entry.inGame = false;
    }
    this.noted.push({ choices: this.choicesInGame, totals: this.inGame.map(({ total }) => total), counts });
    this.inGame = [];
    this.choicesInGame = 0;
    this.underWay = false;
  }

  /** Drops the actions beyond the limit, and returns the others in order. */
  private prune(): Entry[] {
    const kept = [...this.entries.values()].sort((a, b) => byName(a.total.action, b.total.action));
    const dropped = kept.splice(MOST_ACTIONS);
    for (const { total } of dropped) this.entries.delete(total.action);
    if (dropped.length > 0) this.last = kept[kept.length - 1].total.action;
    this.inGame = this.inGame.filter(({ total }) => this.entries.has(total.action));
    return kept;
  }
}
