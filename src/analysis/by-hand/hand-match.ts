import { dataText, fieldsText } from '../../engine/data-text.js';
import { UNDER_WAY } from '../../engine/ending.js';
import { ContractError } from '../../engine/errors.js';
import { type Line, Narrator } from '../../engine/narrator.js';
import { isObject } from '../../engine/plain-data.js';
import { Streams } from '../../engine/random/streams.js';
import { RuleSet } from '../../engine/ruleset.js';

import { playerFor } from '../../experiment/players.js';
import { Sightings } from '../../search/hidden/sightings.js';
import type { Job } from '../job.js';

/** For a game that has no `status` of its own. */
function viewText(view: unknown): string {
  if (view === undefined || view === null || view === '') return '';
  return isObject(view) && !Array.isArray(view) ? fieldsText(view) : dataText(view);
}

/** One game of a seed, with people in some seats. It runs the game's code, so call it inside the guard. */
export class HandMatch {
  readonly narrator: Narrator;
  /** The game has a `view`, which is then all that a person may see of the state, the dice and the moves. */
  readonly hidden: boolean;
  /** The rolls, cards and moves that were not shown. */
  readonly withheld: string[] = [];
  /** By a person's seat, in a hidden game: all that they have seen, which is all that a hint may go by. */
  readonly sightings = new Map<number, Sightings>();
  private answers = new Map<number, unknown>();

  constructor({ plan, sources }: Job, seats: readonly { name: string; person: boolean }[], game: number) {
    const [{ rules, lineup }] = plan.cells;
    const ruleSet = new RuleSet(sources.game(plan.game), rules);
    const players = lineup.map((index, seat) =>
      seats[seat].person
        ? () => this.answerOf(seat)
        : playerFor(plan.strategies[index], ruleSet, sources, plan.prepared),
    );
    this.hidden = ruleSet.play.view !== undefined;
    this.narrator = new Narrator(ruleSet, players, new Streams(plan.experiment.seed, plan.experiment.rng));
    this.narrator.names = seats.map(({ name }) => name);
    this.narrator.tellsOrder = this.hidden;
    this.narrator.begin(game, 0);
    for (const [seat, { person }] of seats.entries())
      if (person && this.hidden) this.sightings.set(seat, new Sightings(ruleSet, seat));
  }

  get underWay(): boolean {
    return this.narrator.result === UNDER_WAY;
  }

  /** What may be shown of the latest step, even if it failed. */
  get lines(): Line[] {
    return this.narrator.lines.filter(({ kind }) => !this.hidden || kind === 'story');
  }

  status(seat: number): string {
    const { narrator } = this;
    return narrator.status(seat) ?? viewText(narrator.ruleSet.view(narrator.state, seat));
  }

  /** Takes a step with the people's actions, by seat. */
  step(answers: ReadonlyMap<number, unknown>): void {
    this.answers = new Map(answers);
    const lines = this.narrator.tellStep();
    for (const seen of this.sightings.values()) seen.afterStep(this.narrator.state);
    if (this.hidden) this.withheld.push(...lines.filter(({ kind }) => kind !== 'story').map(({ text }) => text));
  }

  private answerOf(seat: number): unknown {
    const action = this.answers.get(seat);
    this.sightings.get(seat)?.beforeChoice(this.narrator.state);
    this.sightings.get(seat)?.chose(action);
    if (this.answers.delete(seat)) return action;
    throw new ContractError('A step holds at most one decision, and takes it before any roll. Make this two steps.');
  }
}
