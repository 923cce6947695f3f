/** What the page and its desks say to each other. A desk is a worker that holds one version of a game's code. */
import type { LabSettings, Texts } from '../../experiment/lab-settings.js';
import type { Chart } from '../../report/charts/chart.js';
import type { TableColumn } from '../../report/html/page-data.js';
import type { LabContent, LabGame } from '../../report/lab/content.js';
import type { Difference } from '../../report/lab/differences.js';
import type { LabAssets } from '../../report/lab/page.js';
import type { KeyFigure } from '../../report/presenters/outline.js';

export interface Opening extends Omit<LabContent, 'games'>, Pick<LabAssets, 'player' | 'highs'> {
  game: LabGame;
  /** It will simulate, so its workers had better start at once. */
  warm: boolean;
}

export interface Problem {
  message: string;
  /** The key of the experiment that is at fault, such as `['rules', 'dice']`. */
  where?: readonly (string | number)[];
  place?: { file: string; line: number };
}

/** A rule, or a strategy's parameter. */
export interface Field {
  name: string;
  about?: string;
  houseRule?: string;
  expects: string;
  control: 'number' | 'switch' | 'menu' | 'text';
  options?: readonly string[];
  min?: number;
  max?: number;
  step: number;
  isDice: boolean;
  /** Printed, like `value`. It may follow other rules. */
  usual: string;
  value: string;
  /** Why the typed text is not allowed. */
  fault?: string;
}

export interface Form {
  title: string;
  about: string;
  actionName: string;
  rules: Field[];
  presets: { name: string; rules: Texts }[];
  /** The default first. There are none in a game without decisions. */
  strategies: { name: string; about: string; params: Field[] }[];
  measures: { name: string; title: string }[];
  /** Whether optimal play has a `leastUse`. */
  measuresActions: boolean;
  /** What the game is played for by default, in words. */
  aim: string;
  /** The rest depends on rules that work. */
  players: number;
  hidden: boolean;
  rulebook: string[];
  /** As it is written. */
  sampleAction: string;
}

/** What the report shows below its top. */
export interface Details {
  /** Markup, like `below`. */
  above: string;
  charts: Chart[];
  below: string;
  columns: TableColumn[];
}

export interface CellSummary {
  label: string;
  /** Numbers of games. */
  notable: [title: string, game: number][];
}

export interface Answer {
  /** The finding for someone who knows no statistics, where one cell has one. */
  plain?: string;
  finding: string;
  warnings: string[];
  figures: KeyFigure[];
  /** How the games end, as parts of all. */
  endings: { label: string; part: number; text: string; player?: number }[];
  differences: Difference[];
  /** How far to trust the figures. */
  trust: string;
  /** In each cell so far, where it is a simulation. */
  games?: number;
  /** In all cells. */
  played: number;
  cells: CellSummary[];
  /** The values that tuning has found, the best first. */
  offers: Texts[];
  /** The names of its CSV files. */
  tables: string[];
  details: Details;
}

export interface Progress {
  text: string;
  /** From 0 to 1. */
  part?: number;
}

export interface ToldLine {
  text: string;
  kind: 'action' | 'roll' | 'story';
  dice?: { roller: string; groups: { name: string; faces: string[]; result: string }[] };
}

export interface Step {
  heading: string;
  status?: string;
  lines: ToldLine[];
}

export interface Replay {
  title: string;
  steps: Step[];
  ending: string;
}

export type Control =
  | { kind: 'buttons'; actions: string[] }
  /** Each action is some amount of each of a few things. They may always add up to `total`. */
  | { kind: 'amounts'; prompt?: string; names: string[]; most: number[]; total?: number }
  | { kind: 'typed'; prompt: string };

export type Move = { index: number } | { amounts: number[] } | { text: string } | { roll: true };

export type Turn =
  /** `secret` where the other people must look away. */
  | { kind: 'decide'; seat: number; name: string; status: string; control: Control; secret: boolean }
  | { kind: 'roll'; name?: string; status: string; verb: string }
  | { kind: 'over'; text: string; status: string; revealed: string[] };

export interface Seat {
  name: string;
  /** None for a person. */
  strategy?: string;
}

export interface Hint {
  text: string;
  /** What it takes for granted. */
  basis: string;
}

/** What a call sends while it works. */
export interface News {
  form?: Form;
  /** Settings that this version of the game has no place for. */
  leftOut?: string[];
  /** The number of games that the experiment comes to. */
  n?: number;
  answer?: Answer;
  progress?: Progress;
  steps?: Step[];
  hint?: Hint;
}

export interface Services {
  ask(settings: LabSettings): Answer;
  /** Of the latest answer, at the stage that had these `games`. */
  file(which: {
    name: string;
    games?: number;
    assets: Pick<LabAssets, 'reportStyles' | 'reportScript' | 'charts'>;
  }): string;
  replay(which: { settings: LabSettings; cell: number; game: number }): Replay;
  begin(table: { settings: LabSettings; seats: Seat[]; game: number }): Turn;
  move(move: Move): Turn;
  hint(nothing: null): Hint;
  odds(asked: { expressions: string[]; atLeast?: string }): { finding: string; notes: string[]; details: Details };
}

export type Service = keyof Services;
export type Given<S extends Service> = Parameters<Services[S]>[0];
export type Returned<S extends Service> = ReturnType<Services[S]>;

export type Request = { id: number } & ({ service: Service; given: unknown } | { cancel: true });
/** `heard` comes at once, unless the desk is held up. */
export type Reply = { id: number } & ({ heard: true } | { news: News } | { result: unknown } | { problem: Problem });
