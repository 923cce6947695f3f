import { ContractError } from '../../engine/errors.js';
import { copyData, sameData } from '../../engine/plain-data.js';
import { requirePlainState } from '../../engine/ruleset.js';
import { requireDecisionFirst } from '../../engine/step-order.js';
import { quoted } from '../../engine/words.js';
import { Remembering } from './remembering.js';

/** A table that holds the game and its strategies to the whole contract, which a simulation has no time for. */
export class Inspector extends Remembering {
  /** Hands every step a new scratch pad, as the solver does. */
  forgetsNotes = false;
  private before: unknown;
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
    if (this.forgetsNotes) this.notes = this.ruleSet.play.notes?.();
    super.takeStep();
    requirePlainState(this.state);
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
    requireDecisionFirst(this.actions.length > 0, this.draws.length > 0, !sameData(this.before, this.state));
  }
}
