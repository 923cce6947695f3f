import { Match } from '../engine/match.js';
import { Streams } from '../engine/random/streams.js';
import { RuleSet } from '../engine/ruleset.js';
import { isSolved, recordedStrategy } from '../strategies/catalogue.js';
import { type Cell, DEFAULT_MAX_STEPS, type Plan, specsOf } from './experiment.js';
import { playerFor } from './players.js';
import type { Sources } from './sources.js';
import { spreadCells } from './spread-cells.js';

const MOST_CELLS = 8;
const FOR_FINISH = { games: 12, steps: DEFAULT_MAX_STEPS };
const FOR_TEAMS = { games: 100, steps: DEFAULT_MAX_STEPS };
const FOR_SCORES = { games: 1000, steps: 10 * DEFAULT_MAX_STEPS };

/** Whether `test` holds for any trial game that ends. The luck is fixed, so that the answer is the same for any seed. */
function inSomeTrial(plan: Plan, sources: Sources, most: typeof FOR_FINISH, test: (match: Match) => boolean): boolean {
  const game = sources.game(plan.game);
  const tryCell = (cell: Cell): boolean => {
    const ruleSet = new RuleSet(game, cell.rules);
    const players = specsOf(plan, cell).map((spec) => {
      const unready = spec.name !== undefined && isSolved(recordedStrategy(game, spec.name));
      return playerFor(unready ? { label: 'random', name: 'random' } : (spec.rollouts ?? spec), ruleSet, sources, {});
    });
    const match = new Match(ruleSet, players, new Streams('trial', 'xoshiro'));
    for (let number = 1, left = most.steps; number <= most.games && left > 0; number++) {
      match.counters.fill(0);
      match.begin(number, 0);
      for (; left > 0 && match.ending() === undefined; left--) match.takeStep();
      if (match.ending() !== undefined && test(match)) return true;
    }
    return false;
  };
  return sources.guard.run(() => {
    try {
      return spreadCells(plan.cells, MOST_CELLS).some(tryCell);
    } catch {
      // The run meets the fault too, and tells which game to replay.
      return false;
    }
  });
}

/** Whether a game that is played alone ends with `table.finish`, and never without a score. */
export function finishesOnScores(plan: Plan, sources: Sources): boolean {
  // A trial teaches V8 about a second table, which can slow the games that follow on this thread.
  const code = sources.bundle(plan.game)?.code;
  if (code !== undefined && !/\bfinish\b/.test(code)) return false;
  let finishes = false;
  inSomeTrial(plan, sources, FOR_FINISH, (match) => {
    finishes = match.scored && (finishes || match.hasFinishedOnScores);
    return !match.scored;
  });
  return finishes;
}

/** Whether several players win together, and otherwise lose together. */
export function isCooperative(plan: Plan, sources: Sources): boolean {
  if (!/\.lose\(/.test(sources.gameText(plan.game))) return false;
  let together = false;
  inSomeTrial(plan, sources, FOR_TEAMS, (match) => {
    const winners = match.ending()?.seats.length;
    const apart = match.ending()?.drawn || (winners !== 0 && winners !== match.ruleSet.play.players);
    together = !apart && (together || (winners ?? 0) > 1);
    return apart;
  });
  return together;
}

/** Whether the text of a game has a call that ends it with scores. */
function passesScores(code: string): boolean {
  let text = code;
  if (/\.finish\(|\.lose\(\s*[^\s)]/.test(text)) return true;
  // Brackets are emptied from the inside out, which leaves only the commas between a call's own arguments.
  for (let before = ''; before !== text; ) {
    if (/\.(win|draw)\([^()[\]]*,\s*[^\s)]/.test(text)) return true;
    [before, text] = [text, text.replace(/\([^()[\]]*\)|\[[^()[\]]*\]/g, '_')];
  }
  return false;
}

/** Scores may be too rare for a trial to meet, so a game is also believed if its code passes any. */
export function hasScores(plan: Plan, sources: Sources): boolean {
  return inSomeTrial(plan, sources, FOR_SCORES, (match) => match.scored) || passesScores(sources.gameText(plan.game));
}
