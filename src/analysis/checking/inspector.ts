import { type Dice, requireDice } from '../../engine/dice/dice.js';
import { ContractError } from '../../engine/errors.js';
import { Match } from '../../engine/match.js';
import { copyData, sameData } from '../../engine/plain-data.js';
import { requirePlainState } from '../../engine/ruleset.js';
import { requireDecisionFirst } from '../../engine/step-order.js';
import { quoted } from '../../engine/words.js';

/** A table that holds the game and its strategies to the whole contract, which a simulation has no time for. */
export class Inspector extends Match {
  /** Hands every step a new scratch pad, as the solver does. */
  forgetsNotes = false;
  private before: unknown;
  private asked = false;
  private rolled = false;
  private askingAll = false;

  override begin(game: number, rotation: number): void {
    const previous = this.state;
    super.begin(game, rotation);
    if (this.state === previous)
      throw new ContractError('start() returns the same object each time. It must build a new state for every game.');
    requirePlainState(this.state);
  }

  override takeStep(): void {
    this.before = copyData(this.state);
    this.asked = false;
    this.rolled = false;
    if (this.forgetsNotes) this.notes = this.ruleSet.play.notes?.();
    super.takeStep();
    requirePlainState(this.state);
  }

  override roll<T>(dice: Dice<T>, seat?: number): T {
    this.rolled = true;
    return super.roll(requireDice(dice), seat);
  }

  override pick(weights: readonly number[], seat?: number): number {
    this.rolled = true;
    return super.pick(weights, seat);
  }

  override chooseCard(cards: readonly unknown[], from: number, seat: number | undefined): number {
    this.rolled = true;
    return super.chooseCard(cards, from, seat);
  }

  override askAll(): unknown[] {
    this.noteDecision();
    this.askingAll = true;
    const actions = super.askAll();
    this.askingAll = false;
    return actions;
  }

  override ask(seat: number): unknown {
    if (!this.askingAll) this.noteDecision();
    const action = super.ask(seat);
    if (!sameData(this.before, this.state)) {
      throw new ContractError(`The strategy in seat ${seat + 1} changed the state. A strategy may only read it.`);
    }
    const text = this.ruleSet.print(action);
    const parsed = this.ruleSet.parse(text, this.state, seat);
    if (parsed !== undefined && 'action' in parsed && sameData(parsed.action, action)) return action;
    throw new ContractError(
      `The action ${quoted(action)} prints as ${quoted(text)}, which does not read back as that action.`,
    );
  }

  private noteDecision(): void {
    requireDecisionFirst(this.asked, this.rolled, !sameData(this.before, this.state));
    this.asked = true;
  }
}
