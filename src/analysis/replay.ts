/** What happened in one game? */

import { UNDER_WAY } from '../engine/ending.js';
import { GameFault } from '../engine/errors.js';
import { type Line, Narrator } from '../engine/narrator.js';
import { DEFAULT_MAX_STEPS } from '../experiment/experiment.js';
import { matchFor } from '../experiment/players.js';
import { type GameResult, gameResult } from '../sim/game-result.js';
import type { Job } from './job.js';
import type { CellIdentity } from './results.js';
import { identityOf } from './sampled/cell-result.js';

export interface ReplayTarget extends Job {
  cell: number;
  game: number;
}

export interface ToldStep {
  /** Such as "round 3". */
  heading: string;
  lines: Line[];
  status?: string;
}

export interface Replayed extends CellIdentity, GameResult {
  game: string;
  seed: string;
  cell: number;
  number: number;
  /** By player. */
  names: string[];

  /** The player who won alone, if one did. */
  winner: number | null;
}

/** What to call each player: by strategy where that tells them apart. */
export function playerNames({ strategies }: CellIdentity, players: number): string[] {
  const distinct = players > 1 && new Set(strategies).size === players;
  // Where even the opponents differ, a number alone would not say who plays what.
  const plays = (player: number) => (new Set(strategies.slice(1)).size > 1 ? ` (${strategies[player]})` : '');
  return Array.from({ length: players }, (_, player) =>
    distinct ? strategies[player] : `Player ${player + 1}${plays(player)}`,
  );
}

/** Plays the game, yielding each step as it is told, and returns how it ended. */
export function* tellGame({ plan, sources, cell, game }: ReplayTarget): Generator<ToldStep, Replayed> {
  const [only] = plan.cells;
  const { seed, maxSteps } = plan.experiment;
  const identity = identityOf(plan, only);
  const names = playerNames(identity, only.players);
  const narrator = matchFor(Narrator, plan, only, sources);
  const rotation = narrator.seatings.rotationOf(game);
  narrator.names = names.map((_, seat) => names[narrator.seatings.playerIn(seat, rotation)]);
  const begin = () => {
    narrator.begin(game, rotation);
  };
  const heading = () => `${narrator.countsLength ? 'step' : plan.facts.unit} ${narrator.steps + 1}`;

  try {
    sources.guard.run(begin);
    while (narrator.result === UNDER_WAY && narrator.steps < (maxSteps ?? DEFAULT_MAX_STEPS)) {
      yield sources.guard.run(() => {
        const status = narrator.status(0);
        return { heading: heading(), status, lines: narrator.tellStep() };
      });
    }
  } catch (error) {
    if (error instanceof GameFault) yield { heading: heading(), lines: [...narrator.lines] };
    throw error;
  }
  const result = gameResult(narrator.ending(), narrator);
  const winner = result.outcome === 'win' && result.players.length === 1 ? result.players[0] : null;
  return { game: plan.facts.name, seed, cell, number: game, ...identity, names, winner, ...result };
}
