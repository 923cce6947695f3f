import { HandMatch } from '../../analysis/by-hand/hand-match.js';
import type { Job } from '../../analysis/job.js';
import { GameFault, InputError } from '../../engine/errors.js';
import { type Need, nextStep } from '../../engine/next-step.js';
import { capitalised, grouped } from '../../engine/words.js';
import type { Guard } from '../../experiment/code-host.js';
import { DEFAULT_MAX_STEPS } from '../../experiment/experiment.js';
import { resultText } from '../../report/words/game-result.js';
import { type GameResult, gameResult } from '../../sim/game-result.js';
import { actionQuestion } from './action-question.js';
import { matchingChoices } from './choices.js';
import type { Dialogue } from './console/dialogue.js';
import { resultStyle } from './result-style.js';
import { peopleIn, type Seat } from './seating.js';

/** Speaks to a person who is about to move or roll. */
export type Advise = (match: HandMatch, seat: number) => Promise<void>;

/** A game played by hand: before each step, whoever it waits for is asked, and then the step is told. */
export class HandGame {
  private readonly guard: Guard;
  private readonly match: HandMatch;
  private readonly people: number[];
  /** Several people share the screen, and each has something to hide. */
  private readonly takesTurnsToLook: boolean;
  private readonly lastActions = new Map<number, { action: unknown }>();
  /** What everyone may know, since the start, to show again after the screen is cleared. */
  private readonly told: string[] = [];
  /** By seat: how much of `told` that person had seen at their last look. */
  private readonly seen = new Map<number, number>();

  constructor(
    private readonly dialogue: Dialogue,
    private readonly job: Job,
    private readonly seats: readonly Seat[],
    game: number,
    private readonly advise?: Advise,
  ) {
    this.guard = job.sources.guard;
    this.match = this.guard.run(() => new HandMatch(job, seats, game));
    this.people = peopleIn(seats);
    this.takesTurnsToLook = this.match.hidden && this.people.length > 1;
  }

  async play(): Promise<GameResult> {
    const { match, dialogue } = this;
    const { experiment, facts } = this.job.plan;
    const maxSteps = experiment.maxSteps ?? DEFAULT_MAX_STEPS;
    while (match.underWay && match.narrator.steps < maxSteps) {
      await dialogue.leaveIfInterrupted();
      await this.playStep();
    }
    const luck = match.narrator.hasToldCards ? 'cards, rolls' : 'rolls';
    if (match.withheld.length > 0) dialogue.screen.paragraph(`The ${luck} and moves, now that they are no secret:`);
    for (const text of match.withheld) dialogue.screen.say(`  ${text}`);
    const result = gameResult(match.narrator.ending(), match.narrator);
    dialogue.screen.paragraph(resultText(result, match.narrator.names, facts), resultStyle(result, this.people));
    if (match.underWay)
      dialogue.screen.say(`It stops at the limit of ${grouped(maxSteps)} steps, which --max-steps sets.`);
    else if (this.seats.length > 1 && result.scores.length === 0) this.showFinalStatus();
    return result;
  }

  private async playStep(): Promise<void> {
    const { match, guard } = this;
    const { ruleSet, state, names, steps, countsLength } = match.narrator;
    const { need, said } = guard.run(() => nextStep(ruleSet, state, names));
    const heading = `${capitalised(countsLength ? 'step' : this.job.plan.facts.unit)} ${grouped(steps + 1)}`;
    const look = () => (this.takesTurnsToLook ? '' : match.status(this.people[0]));
    const status = (need?.kind === 'decision' ? guard.run(look) : this.ifPossible(look)) ?? '';
    this.dialogue.screen.paragraph(`${heading}${status && `: ${status}`}`, 'strong');
    for (const text of said) this.tell(text);

    const answers = new Map<number, unknown>();
    if (need?.kind === 'roll') await this.waitForRoll(need);
    if (need?.kind === 'decision') {
      for (const seat of need.seats.filter((each) => this.seats[each].person)) {
        answers.set(seat, await this.askAction(seat, need.simultaneous));
      }
    }
    try {
      guard.run(() => match.step(answers));
    } finally {
      for (const { kind, text } of match.lines.slice(said.length)) this.tell(text, kind === 'roll');
    }
  }

  private tell(text: string, ofDice = false): void {
    this.dialogue.screen.say(`  ${text}`, ofDice ? 'dice' : undefined);
    if (this.takesTurnsToLook) this.told.push(text);
  }

  private async waitForRoll({ seat, cards }: Need & { kind: 'roll' }): Promise<void> {
    // Dice that belong to nobody wait for a key only where nothing else would ever pause the game.
    const waits = seat === undefined ? !this.match.narrator.ruleSet.hasDecisions : this.seats[seat]?.person;
    if (!waits) return;
    for (const each of seat === undefined ? this.people : [seat]) await this.giveAdvice(each);
    const verb = cards === 'deal' && seat !== undefined ? 'draw' : (cards ?? 'roll');
    const start = seat === undefined ? 'Press' : `${this.seats[seat].name}, press`;
    await this.waitForEnter(`${start} Enter to ${verb}.`, verb);
  }

  private waitForEnter(prompt: string, verb = 'roll'): Promise<void> {
    return this.dialogue.ask({
      prompt,
      read(answer) {
        if (answer === '' || matchingChoices(answer, [verb, 'yes']).length > 0) return;
        throw new InputError('There is nothing to choose here. Press Enter to go on, or q to leave.');
      },
    });
  }

  private async askAction(seat: number, simultaneous: boolean): Promise<unknown> {
    const { dialogue, guard } = this;
    const { ruleSet, state } = this.match.narrator;
    const secret = simultaneous && this.people.length > 1;
    const last = this.lastActions.get(seat);
    const { name } = this.seats[seat];
    const question = guard.run(() => actionQuestion({ ruleSet, state, seat, name, simultaneous, secret, last }));
    if (this.takesTurnsToLook) await this.showInPrivate(seat);
    try {
      await this.giveAdvice(seat);
      dialogue.screen.say(question.request);
      const { action } = await dialogue.ask({ ...question, read: (answer) => guard.run(() => question.read(answer)) });
      this.lastActions.set(seat, { action });
      return action;
    } finally {
      if (this.takesTurnsToLook) dialogue.screen.clear();
    }
  }

  private async showInPrivate(seat: number): Promise<void> {
    const { screen } = this.dialogue;
    await this.waitForEnter(`${this.seats[seat].name}, press Enter when nobody else is looking.`);
    const news = this.told.slice(this.seen.get(seat) ?? 0);
    this.seen.set(seat, this.told.length);
    if (news.length > 0) screen.say('Since you last looked:');
    for (const text of news) screen.say(`  ${text}`);
    screen.say(
      this.guard.run(() => this.match.status(seat)),
      'strong',
    );
  }

  private async giveAdvice(seat: number): Promise<void> {
    await this.advise?.(this.match, seat);
  }

  private showFinalStatus(): void {
    if (this.takesTurnsToLook) return;
    const status = this.ifPossible(() => this.match.narrator.status(this.people[0]));
    if (status !== undefined) this.dialogue.screen.say(`At the end: ${status}`);
  }

  /** A view and a status are promised only while somebody is about to move: not before the deal, nor at the end. */
  private ifPossible(look: () => string | undefined): string | undefined {
    try {
      return this.guard.run(look);
    } catch (error) {
      if (error instanceof GameFault) return undefined;
      throw error;
    }
  }
}
