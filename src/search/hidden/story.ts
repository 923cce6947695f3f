/**
 * One way in which the game may have gone, given what a seat has seen. A new sighting that it does not explain has it
 * mended, a draw at a time. Other stories come from redrawing each draw in turn, and keeping what still agrees, as
 * often as the odds allow (the method of Metropolis and Hastings).
 */
import { sameData } from '../../engine/plain-data.js';
import type { Effort } from '../effort.js';
import type { SearchTask } from '../task.js';
import { Words } from '../words.js';
import { type Change, type Draw, Draws } from './draws.js';
import type { Misfit } from './misfit.js';
import type { Sightings } from './sightings.js';
import { type Chapter, Storyteller } from './storyteller.js';

/** Tellings that one sighting may take. */
export const MOST_MENDS = 100_000;
/** Mends without a gain after which the chapter is thrown away. It doubles each time. */
const PATIENCE = 64;
/** Finding other stories may take this many tellings for each that is wanted, once there are a few. */
const TELLINGS_EACH = 16;
const FEWEST_STORIES = 4;
/** A draw that has changed once is offered every change. Going by its latest luck would favour the likelier stories. */
const LOOSE = -Infinity;
const NOTHING: ReadonlySet<number> = new Set();

export class Story {
  private readonly words = new Words();
  private readonly draws: Draws;
  private readonly teller: Storyteller;
  private readonly opening: unknown;
  private readonly chapters: Chapter[] = [];

  constructor(
    task: SearchTask,
    private readonly sightings: Sightings,
    effort: Effort,
  ) {
    this.draws = new Draws(this.words, effort);
    this.teller = new Storyteller(task, this.draws, effort, sightings);
    this.opening = task.ruleSet.play.start();
  }

  /** Up to `count` states in which the seat may now be asked. None if some sighting could not be explained. */
  states(count: number, seed: number): unknown[] {
    const { chapters, sightings } = this;
    this.words.restart(seed);
    // The last chapter stopped at a decision, which has been taken since.
    for (let index = Math.max(0, chapters.length - 1); index < sightings.list.length; index++) {
      this.draws.beginTelling(undefined);
      chapters[index] = this.teller.tell(this.startOf(index), index, chapters[index]?.draws ?? []);
      if (!this.mend(index)) return [];
    }
    for (const draw of chapters.flatMap(({ draws }) => draws)) draw.stuck = Math.max(0, draw.stuck);
    const states: unknown[] = [];
    let tellings = this.vary();
    while (states.length < count && (states.length < FEWEST_STORIES || tellings < TELLINGS_EACH * count)) {
      tellings += this.vary();
      states.push(chapters[chapters.length - 1].end);
    }
    return states;
  }

  private startOf(index: number): unknown {
    return index === 0 ? this.opening : this.chapters[index - 1].end;
  }

  /** The chapters from `first` on, up to one that does not agree, or from which the story goes on as it did. */
  private retell(first: number, last: number, change: Change): Chapter[] {
    const told: Chapter[] = [];
    this.draws.beginTelling(change);
    let start = this.startOf(first);
    for (let index = first; index < this.chapters.length; index++) {
      const before = this.chapters[index];
      const chapter = this.teller.tell(start, index, before.draws);
      told.push(chapter);
      if (chapter.misfit !== undefined || (index >= last && sameData(chapter.end, before.end))) break;
      start = chapter.end;
    }
    return told;
  }

  private keep(first: number, told: readonly Chapter[]): void {
    for (const [at, chapter] of told.entries()) this.chapters[first + at] = chapter;
  }

  private mend(index: number): boolean {
    const { chapters, words } = this;
    let misfit: Misfit | undefined = chapters[index].misfit?.();
    let [patience, waited] = [PATIENCE, 0];
    for (let tries = 0; misfit !== undefined; tries++) {
      if (tries === MOST_MENDS) return false;
      const startsOver = ++waited > patience;
      const sites = startsOver ? chapters[index].draws.map((draw): Site => [index, draw]) : this.someDraws(index);
      if (startsOver) [patience, waited] = [2 * patience, 0];
      if (sites.length === 0) continue;
      const where = sites.map(([chapter]) => chapter);
      const first = Math.min(...where);
      const towards = startsOver ? undefined : [undefined, NOTHING, misfit.lacking, misfit.lacking][words.below(4)];
      const told = this.retell(first, Math.max(...where), { redrawn: new Set(sites.map(([, draw]) => draw)), towards });
      if (first + told.length <= index) continue;
      const now = told[told.length - 1].misfit?.();
      if (now !== undefined && now.size > misfit.size && !startsOver) continue;
      if (now === undefined || now.size < misfit.size) waited = 0;
      this.keep(first, told);
      misfit = now;
    }
    return true;
  }

  /** Mostly one, and as likely in the chapter at fault as anywhere. Some faults take two or more at once. */
  private someDraws(index: number): Site[] {
    const { chapters, words } = this;
    const sizes = chapters.map(({ draws }) => draws.length);
    if (!sizes.some((size) => size > 0)) return [];
    const sites: Site[] = [];
    let chapter = index;
    do {
      if (sizes[chapter] === 0 || words.below(2) === 0) chapter = words.pick(sizes);
      sites.push([chapter, chapters[chapter].draws[words.below(sizes[chapter])]]);
    } while (words.below(3) === 0);
    return sites;
  }

  /** Offers each draw a change, and returns how many tellings that took. Draws that never change are seldom asked. */
  private vary(): number {
    const { chapters, words } = this;
    let tellings = 0;
    for (let index = 0; index < chapters.length; index++) {
      for (let at = 0; at < chapters[index].draws.length; at++) {
        const draw = chapters[index].draws[at];
        if (draw.stuck > 2 && words.below(draw.stuck) > 1) continue;
        const told = this.retell(index, index, { redrawn: new Set([draw]) });
        const { misfit, end } = told[told.length - 1];
        // A whim leaves the state as it was, but decides which other changes fit.
        const matters = draw.kind === 'whim' || !sameData(end, chapters[index + told.length - 1].end);
        const isKept = misfit === undefined && words.fraction() < this.draws.odds;
        if (isKept) this.keep(index, told);
        chapters[index].draws[at].stuck = isKept && matters ? LOOSE : draw.stuck + 1;
        tellings++;
      }
    }
    return tellings;
  }
}

type Site = [chapter: number, draw: Draw];
