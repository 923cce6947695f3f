import type { KeptStarts } from '../compile/kept-starts.js';
import { gamesAtOnce, type Machine } from '../compile/machine.js';
import { UNDER_WAY } from '../engine/ending.js';
import { CellPlayer } from './cell-player.js';
import type { PlainPlayer } from './plain-player.js';
import { RESULT } from './sheet.js';

/** A cell's first games may have been slow only because they built its dice. */
const QUICK_MS = 20;

/** Plays a cell's games on a machine, and on the plain player those that the machine hands over. */
export class CompiledPlayer extends CellPlayer {
  currentGame = 0;

  /** It takes the place of `plain`. The machine writes on that one's sheet, and `spare` has a sheet of its own. */
  constructor(
    plain: PlainPlayer,
    private readonly spare: PlainPlayer,
    private readonly machine: Machine,
    /** Which of the machine's cast each player is. */
    private readonly picks: readonly number[],
    /** A machine cannot stop half-way, so it takes on few games at a time for as long as they seem to be long. */
    private mostAtOnce: number,
    private readonly kept: KeptStarts,
  ) {
    super(plain.ledger);
  }

  fill(wanted: number, until: number): number {
    const { sheet, spare } = this;
    const { numbers, width } = sheet;
    const games = gamesAtOnce(sheet, Math.min(wanted, this.mostAtOnce));
    const started = games === this.mostAtOnce && games < sheet.rows ? performance.now() : undefined;
    const handsOver = this.machine.play(sheet, games, this.picks, this.kept);
    if (started !== undefined && performance.now() - started < QUICK_MS) this.mostAtOnce *= 2;
    if (!handsOver) return games;
    for (let row = 0; row < games; row++) {
      if (numbers[row * width + RESULT] >= UNDER_WAY) continue;
      this.currentGame = spare.sheet.first = sheet.first + row;
      spare.fill(1, until);
      sheet.copyFirst(spare.sheet, row);
      if (performance.now() >= until) return row + 1;
    }
    return games;
  }
}
