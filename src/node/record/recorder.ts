import { join } from 'node:path';
import type { AnyRecord, Provenance } from '../../analysis/provenance.js';
import type { Inquiry, RowSink } from '../../analysis/question.js';
import { cellsOf, type Result } from '../../analysis/results.js';
import type { Bundle } from '../../experiment/code-host.js';
import { mostPlayers } from '../../experiment/experiment.js';
import { remove, writeWhole } from './files.js';
import { GAME_PARTS, GAMES_FILE, type RunFolder } from './folder.js';
import { GameLog } from './game-log.js';
import { provenanceOf, RECORD_FILE, resultText } from './record.js';

const SAVE_EVERY_MS = 1000;
/** A huge record takes seconds to write, and the work must not be mostly saving. */
const WORK_PER_SAVE = 10;

/** Keeps a folder up to date with an inquiry: the record while it goes on, and everything else at the end. */
export class Recorder {
  /** Whether the folder's record is this inquiry's. */
  saved = false;
  private log: GameLog | undefined;
  private due = 0;
  private readonly provenance: Provenance;
  /** A cell that has not changed is the same object, and is not turned into text again. */
  private readonly texts = new WeakMap<object, string>();

  constructor(
    readonly folder: RunFolder,
    private readonly inquiry: Inquiry,
    kind: Result['kind'],
    bundles: readonly Bundle[],
    private readonly timing: () => Provenance['timing'],
    /** The folder holds the whole of this same result, which a part must not replace. */
    private readonly holdsWhole: boolean,
  ) {
    this.provenance = provenanceOf(kind, inquiry.plan, bundles, folder.path);
  }

  /** Starts games.csv, or goes on with the rows of an earlier record. */
  async openLog(earlier: AnyRecord | undefined): Promise<RowSink> {
    const { plan } = this.inquiry;
    const { gamesHeader } = await import('../../report/csv/sampled.js');
    const checksums = earlier?.gameRowChecksums ?? plan.cells.map(() => 0);
    const bytes = earlier?.gameRowBytes ?? plan.cells.map(() => 0);
    const log = new GameLog(this.folder.path, gamesHeader(plan.facts, mostPlayers(plan.cells)), bytes, checksums);
    this.log = log;
    Object.assign(this.provenance, { gameRowBytes: bytes, gameRowChecksums: checksums });
    const lost = log.open();
    const neverKept = earlier?.gameRowBytes === null;
    return { lost: neverKept ? [...plan.cells.keys()] : lost, append: (cell, rows) => log.append(cell, rows) };
  }

  saveProgress(evenIfRecent = false): void {
    const started = performance.now();
    if (this.holdsWhole || (started < this.due && !evenIfRecent)) return;
    const result = this.inquiry.result(true);
    if ('cells' in result && result.cells.length === 0) return;
    this.write({ ...result, finding: 'The work is not finished.' });
    const ended = performance.now();
    this.due = ended + Math.max(SAVE_EVERY_MS, WORK_PER_SAVE * (ended - started));
  }

  /** Writes the record and, `withOutputs`, the files that are made from it. Returns their names. */
  async saveResult(result: Result, withOutputs: boolean): Promise<string[]> {
    if (this.holdsWhole && !result.complete) return [];
    const record = this.write(result);
    if (!withOutputs) return [RECORD_FILE];
    const log = result.complete ? this.log : undefined;
    log?.assemble();
    const { writeOutputs } = await import('./outputs.js');
    return [RECORD_FILE, ...writeOutputs(this.folder.path, record), ...(log ? [GAMES_FILE] : [])];
  }

  /** Rows that no record counts are of no use. */
  close(): void {
    if (this.holdsWhole && !this.saved) remove(join(this.folder.path, GAME_PARTS), true);
  }

  private write(result: Result): AnyRecord {
    const { folder, inquiry, provenance, texts } = this;
    if (!this.saved) folder.clear(this.log === undefined ? [RECORD_FILE] : [RECORD_FILE, GAME_PARTS]);
    const { cells } = inquiry.plan;
    const lineups = cells.slice(0, cellsOf(result).length).map((cell) => cell.lineup);
    const plan = { ...provenance.plan, lineups, pending: cells.slice(lineups.length) };
    const { checksums, work } = inquiry;
    const record = { ...result, ...provenance, plan, timing: this.timing(), checksums, work };
    const pieces = resultText({ ...record, folder: undefined }, (cell) => {
      const text = texts.get(cell) ?? JSON.stringify(cell);
      texts.set(cell, text);
      return text;
    });
    writeWhole(join(folder.path, RECORD_FILE), pieces);
    this.saved = true;
    return record;
  }
}
