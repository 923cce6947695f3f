import { InputError } from '../../engine/errors.js';
import type { RuleSet } from '../../engine/ruleset.js';
import { listed, quoted } from '../../engine/words.js';
import { isNumbered, matchingChoices } from './choices.js';
import type { Question } from './console/dialogue.js';

const MOST_ACTIONS_LISTED = 200;
const MOST_ACTIONS_IN_A_REFUSAL = 12;

export interface Decision {
  ruleSet: RuleSet;
  state: unknown;
  seat: number;
  name: string;
  /** Every seat decides at once. */
  simultaneous: boolean;
  /** Another person must not learn the answer. */
  secret: boolean;
  /** This seat's previous action in the game. */
  last?: { action: unknown };
}

/** What Enter stands for. */
function usualAction(decision: Decision, actions: readonly unknown[]): { action: unknown; words: string } | undefined {
  const { ruleSet, state, seat, simultaneous, secret, last } = decision;
  // Where turns alternate, the last move is often the one that ended the turn, and a poor one to repeat.
  const repeats = simultaneous || ruleSet.play.notation?.prompt !== undefined;
  if (actions.length === 1 || !repeats) return { action: actions[0], words: ruleSet.print(actions[0]) };
  if (last === undefined || !ruleSet.isLegal(last.action, state, seat)) return undefined;
  return { ...last, words: secret ? 'your last one' : ruleSet.print(last.action) };
}

function menuOf(names: readonly string[]): string {
  const items = isNumbered(names) ? names.map((name, index) => `[${index + 1}] ${name}`) : names;
  return `choose ${listed(items, 'or', MOST_ACTIONS_LISTED)}`;
}

/** How to ask a person for an action. Making it and its `read` both run the game's code. */
export function actionQuestion(decision: Decision): Question<{ action: unknown }> & { request: string } {
  const { ruleSet, state, seat, name, secret } = decision;
  const { prompt, parse } = ruleSet.play.notation ?? {};
  // A game that both asks and parses for itself may have too many actions to list.
  const actions = prompt !== undefined && parse !== undefined ? [] : ruleSet.actions(state, seat);
  const names = actions.map((action) => ruleSet.print(action));
  const usual = usualAction(decision, actions);
  const notes = [secret && 'typed unseen', usual && `Enter for ${usual.words}`].filter(Boolean);
  const mend = names.length > 0 ? `Choose ${listed(names, 'or', MOST_ACTIONS_IN_A_REFUSAL)}.` : `Please ${prompt}.`;

  return {
    request: `${name}, ${prompt ?? menuOf(names)}.`,
    prompt: `${name}'s move${notes.length > 0 ? ` (${notes.join('; ')})` : ''}:`,
    secret,
    takesQuit: names.some((each) => /^quit$/i.test(each)),
    read(answer) {
      if (answer === '') {
        if (usual !== undefined) return usual;
        throw new InputError(`There is no last move to repeat. ${mend}`);
      }
      const parsed = ruleSet.parse(answer, state, seat);
      if (parsed !== undefined && 'action' in parsed) return parsed;
      // Numbers mean something only where the list was shown.
      const matches = prompt !== undefined && /^\d+$/.test(answer) ? [] : matchingChoices(answer, names);
      if (matches.length === 1) return { action: actions[matches[0]] };
      const typed = secret ? 'That' : quoted(answer);
      if (parsed !== undefined) throw new InputError(parsed.refusal.replaceAll(quoted(answer), () => typed));
      if (matches.length === 0) throw new InputError(`${typed} is not a move. ${mend}`);
      const meanings = matches.map((index) => names[index]);
      const which = secret ? 'several moves' : listed(meanings, 'or', MOST_ACTIONS_IN_A_REFUSAL);
      throw new InputError(`${typed} could mean ${which}. Type more of it.`);
    },
  };
}
