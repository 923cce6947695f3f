/** How a person picks an action: a control that fits the list, and the action that their move stands for. */
import { InputError } from '../../../engine/errors.js';
import type { RuleSet } from '../../../engine/ruleset.js';
import { quoted } from '../../../engine/words.js';
import type { Control, Move } from '../protocol.js';

const FEW_ACTIONS = 24;
const MOST_AMOUNTS = 8;

export interface Choice {
  control: Control;
  actionFor(move: Move): unknown;
}

function byAmounts(ruleSet: RuleSet, actions: readonly unknown[]): Choice | undefined {
  const { measure, prompt } = ruleSet.play.notation ?? {};
  if (measure === undefined) return undefined;
  const names = Object.keys(measure(actions[0]));
  const rows = actions.map(measure).map((measured) => names.map((name) => measured[name]));
  const byKey = new Map(rows.map((row, index) => [String(row), actions[index]]));
  const areCounts = rows.every((row) => row.every((amount) => Number.isInteger(amount) && amount >= 0));
  if (!areCounts || byKey.size < actions.length || names.length > MOST_AMOUNTS) return undefined;
  const totals = new Set(rows.map((row) => row.reduce((sum, amount) => sum + amount, 0)));
  const most = names.map((_, at) => rows.reduce((high, row) => Math.max(high, row[at]), 0));
  return {
    control: { kind: 'amounts', prompt, names, most, total: totals.size === 1 ? [...totals][0] : undefined },
    actionFor(move) {
      const key = 'amounts' in move ? String(move.amounts) : '';
      if (byKey.has(key)) return byKey.get(key);
      throw new InputError('The rules do not allow those amounts now.');
    },
  };
}

function byText(ruleSet: RuleSet, state: unknown, seat: number): Choice {
  return {
    control: { kind: 'typed', prompt: ruleSet.play.notation?.prompt ?? 'type your move' },
    actionFor(move) {
      const text = 'text' in move ? move.text : '';
      const parsed = ruleSet.parse(text, state, seat) ?? { refusal: `${quoted(text)} is not a move.` };
      if ('action' in parsed) return parsed.action;
      throw new InputError(parsed.refusal);
    },
  };
}

/** Making it and `actionFor` both run the game's code. */
export function choiceFor(ruleSet: RuleSet, state: unknown, seat: number): Choice {
  let actions: readonly unknown[];
  try {
    actions = ruleSet.actions(state, seat);
  } catch (error) {
    // A game that reads moves for itself may have too many to list.
    if (ruleSet.play.notation?.parse) return byText(ruleSet, state, seat);
    throw error;
  }
  return (
    (actions.length > FEW_ACTIONS ? byAmounts(ruleSet, actions) : undefined) ?? {
      control: { kind: 'buttons', actions: actions.map((action) => ruleSet.print(action)) },
      actionFor: (move) => actions['index' in move ? move.index : 0],
    }
  );
}
