import { BaseTable } from '../../src/engine/base-table.js';
import { COUNTERS_PER_METRIC } from '../../src/engine/metrics.js';
import { withDefaults } from '../../src/engine/rules.js';
import { RuleSet } from '../../src/engine/ruleset.js';

/** What `dice` come to when they show the next of `faces`, which are used up in the order that the parts are rolled. */
export function outcomeOfFaces({ recipe }, faces) {
  if (recipe.kind === 'chained') return outcomeOfFaces(recipe.next(outcomeOfFaces(recipe.first, faces)), faces);
  if (recipe.kind === 'combined') return recipe.merge(...recipe.parts.map((part) => outcomeOfFaces(part, faces)));
  if (!recipe.visible) return recipe.faces.outcomes[0];
  if (!recipe.faces.outcomes.includes(faces[0])) throw new Error(`The script gives ${faces[0]}, which is no face.`);
  return faces.shift();
}

/** A game in which the test says what the dice show and what the players choose. */
export class ScriptedGame extends BaseTable {
  /** By metric: a count for each seat or, for a metric of the whole game, one number. */
  metrics = {};

  constructor(game, rules = {}) {
    super(new RuleSet(game, withDefaults(game.rules ?? {}, rules)));
    this.state = this.ruleSet.play.start();
    this.notes = this.ruleSet.play.notes?.();
    for (const { name, perPlayer } of this.ruleSet.metrics) {
      this.metrics[name] = perPlayer ? Array(this.players).fill(0) : 0;
    }
  }

  /** Plays one step, which must use every face. `faces` go by seat, with `table` for dice that belong to nobody. */
  step(faces, actions = []) {
    this.faces = structuredClone(faces);
    this.actions = actions;
    this.ruleSet.play.step(this.state, this.table, this.notes);
    const left = Object.values(this.faces).flat();
    if (left.length > 0) throw new Error(`The step did not roll ${left.join(' ')}.`);
    return this;
  }

  roll(dice, seat) {
    return outcomeOfFaces(dice, this.faces[seat ?? 'table'] ?? []);
  }

  ask(seat) {
    return this.ruleSet.parse(this.actions[seat], this.state, seat).action;
  }

  askAll() {
    return this.actions.map((_, seat) => this.ask(seat));
  }

  count(metric, seat, amount = 1) {
    const { name } = this.ruleSet.metrics[metric / COUNTERS_PER_METRIC];
    if (seat === undefined) this.metrics[name] += amount;
    else this.metrics[name][seat] += amount;
  }
}
