import { mostPlayers } from '../sim/experiment/experiment.js';
import { GAME_PARTS, GAMES_FILE, type RunFolder } from '../sim/record/folder.js';
import { GameLog } from '../sim/record/game-log.js';
import { type Provenance, provenanceOf, RECORD_FILE, type RunRecord, writeRecord } from '../sim/record/record.js';
import type { CellResult, RunResult } from '../sim/results.js';
import { runResult } from '../sim/stats/run-result.js';
import type { Job } from './job.js';

/** Keeps a run's folder up to date: the record while games are played, and everything else at the end. */
export class Recorder {
  readonly provenance: Provenance;
  log: GameLog | undefined;
  private readonly texts = new WeakMap<CellResult, string>();

  constructor(
    readonly folder: RunFolder,
    private readonly job: Job,
    earlier?: RunRecord,
  ) {
    this.provenance = provenanceOf('run', job.plan, job.sources, folder.path);
    this.provenance.timing.seconds = earlier?.timing.seconds ?? 0;
  }

  /** Returns the cells whose recorded rows are lost. */
  async openLog(earlier?: Pick<Provenance, 'gameRowBytes' | 'gameRowChecksums'>): Promise<number[]> {
    const { facts, cells } = this.job.plan;
    const { gamesHeader } = await import('../report/csv-tables.js');
    this.log = new GameLog(
      this.folder.path,
      gamesHeader(facts, mostPlayers(this.job.plan)),
      earlier?.gameRowBytes ?? cells.map(() => 0),
      // No rows have this checksum, so those of a record that kept none are played again.
      earlier?.gameRowChecksums ?? cells.map(() => -1),
    );
    this.provenance.gameRowBytes = this.log.bytes;
    this.provenance.gameRowChecksums = this.log.checksums;
    return this.log.open();
  }

  /** Removes what was made from an earlier record, which is about to be out of date. */
  clearOutputs(): void {
    this.folder.clear([RECORD_FILE, GAME_PARTS]);
  }

  /** A cell that has not changed is the same object, and is not turned into text again. */
  saveProgress(cells: CellResult[]): void {
    writeRecord(this.folder.path, { ...runResult(this.job.plan, cells, false), ...this.provenance }, (index) => {
      const text = this.texts.get(cells[index]) ?? JSON.stringify(cells[index]);
      this.texts.set(cells[index], text);
      return text;
    });
  }

  /** Writes the record and, `withOutputs`, the files that are made from it. Returns their names. */
  async saveResult(result: RunResult, withOutputs: boolean): Promise<string[]> {
    const record = { ...result, ...this.provenance };
    writeRecord(
      this.folder.path,
      record,
      (index) => this.texts.get(result.cells[index]) ?? JSON.stringify(result.cells[index]),
    );
    if (!withOutputs) return [RECORD_FILE];
    const log = result.complete ? this.log : undefined;
    log?.assemble();
    const { writeOutputs } = await import('../report/outputs.js');
    return [RECORD_FILE, ...writeOutputs(this.folder.path, record), ...(log ? [GAMES_FILE] : [])];
  }
}
