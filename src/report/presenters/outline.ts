import type { Provenance } from '../../analysis/provenance.js';
import type { Result } from '../../analysis/results.js';
import type { RuleValues } from '../../engine/rules.js';
import type { Content } from '../html/markup.js';
import type { TableColumn } from '../html/page-data.js';
import type { ResultView } from '../view.js';

export type KeyFigure = [name: string, value: string, detail: string];

/** What is otherwise read off a result's cells. A question that chooses its own games says it here. */
export interface Outline {
  /** Follows the game's title in the terminal and on the page. */
  subject: string;
  /** For the line above the page's title, such as the number of games. */
  scope: string[];
  keyFigures: KeyFigure[];
  /** Between the top of the page and its charts. */
  sections?: Content;
  /** The table that sorts. `rows` says what its rows are, and `file` holds them all. */
  table: { columns: TableColumn[]; note: Content; rows: string; file: string };
  /** The words after `sim` that ask the same again, where flags can. `game` is its name or its path. */
  words?(game: string): (string | number)[] | undefined;
  /** What to do with the answer, and the words after `sim` that do it. */
  next?: [title: string, words: string[]];
  /** The same where no words will do: an experiment file for the run folder. */
  nextFile?(provenance: Provenance): { title: string; name: string; text: string } | undefined;
}

/** The view of a result without cells, whose games were played under these rules. */
export function viewWithoutCells(result: Result, ruleSets: RuleValues[], sampled = true): ResultView {
  const { game, facts, experiment, finding, warnings } = result;
  const none = { cells: [], groups: [], roundRobins: [], comparisons: [] };
  return { game, facts, experiment, finding, warnings, sampled, ranked: false, ruleSets, ...none };
}
