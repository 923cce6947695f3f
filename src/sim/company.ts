import type { Cast } from '../compile/game/step.js';
import type { Machine } from '../compile/machine.js';
import type { AnyPlayer } from '../engine/ask.js';
import type { StrategySpec } from '../experiment/experiment.js';

const MOST_PLAYERS = 1000;

export const isOneAction = ({ mix, ban }: StrategySpec): boolean => mix?.length === 1 && ban === undefined;

/**
 * Cells that differ only in the actions that some players take every time, as those of `every` do. One machine plays
 * them all, where none might pay for a machine of its own.
 */
export class Company {
  /** Null once the compiler has refused. */
  machine: Machine | null | undefined;
  /** How many cells the machine has lacked a player for. */
  lacked = 0;
  private players: Cast = [];

  /** `varies` goes by player. */
  constructor(private readonly varies: readonly boolean[]) {}

  /** For each player of a line-up: which of its `cast` it is. Undefined if the machine lacks one. */
  picksFor(lineup: readonly AnyPlayer[]): number[] | undefined {
    const picks = lineup.map((player, at) => (this.varies[at] ? (this.players[at]?.indexOf(player) ?? -1) : 0));
    return picks.includes(-1) ? undefined : picks;
  }

  /** Takes in the players of these line-ups. Returns, by player, all who may be that one, with those of the first line-up first. */
  cast(lineups: readonly (readonly AnyPlayer[])[]): Cast {
    const coming = lineups.flatMap((lineup) => lineup.filter((_, at) => this.varies[at]));
    const known = this.players.flatMap((all, at) => (this.varies[at] ? all.slice(0, MOST_PLAYERS) : []));
    this.players = lineups[0].map((player, at) =>
      this.varies[at] ? [...new Set([player, ...coming, ...known])] : [player],
    );
    this.lacked = 0;
    return this.players;
  }
}
