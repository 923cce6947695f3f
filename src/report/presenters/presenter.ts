import type { Result } from '../../analysis/results.js';
import type { Chart } from '../charts/chart.js';
import type { CsvTable } from '../csv/text.js';
import type { Content } from '../html/markup.js';
import type { TableColumn } from '../html/page-data.js';
import type { Block, Pair } from '../terminal/blocks.js';
import type { ResultView } from '../view.js';
import type { Outline } from './outline.js';

/** All that is shown in one way for one kind of result, and in another way for the next. */
export interface Presenter {
  view: ResultView;
  /** Only for a result without cells. */
  outline?: Outline;
  /** What the page calls this kind. */
  title: string;
  /** Only where the figures depend on one. */
  seed?: string;
  /** The result with its finding, warnings and notes. A `brief` one has no comparisons to speak of. */
  worded(brief: boolean): Result;
  terminal(): Block[];
  csvTables(): CsvTable[];
  charts(): Chart[];
  /** In place of the page's usual table of cells. */
  table?(): Outline['table'];
  /** For the page, under the finding. */
  remarks?(): Content;
  /** For the page: what follows the charts, and what the table has besides the usual. */
  sections?(): Content;
  moreColumns?(): TableColumn[];
  /** Those of the game's strategies that it names, besides the plan's. */
  otherStrategies?: string[];
  /** How the figures came about. The terminal gives the first line, and the page all. */
  method: Pair[];
  /** Games worth a look, each with the words that follow `sim replay FOLDER`. */
  replays?(): [title: string, words: (string | number)[]][];
}
