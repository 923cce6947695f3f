/** Builds `table.ask` for one line-up of players. */
import { Dice } from './dice/dice.js';
import { ContractError } from './errors.js';
import { luckFrom } from './game-table.js';
import { rollFrom, strategyStream } from './random/stream.js';
import { StreamLuck } from './random/streams.js';
import type { RuleSet } from './ruleset.js';
import type { Seatings } from './seatings.js';
import type { Choose, Mind, Player } from './strategy.js';
import { quoted } from './words.js';

export type AnyPlayer = Player<unknown, unknown>;
type Decide = () => unknown;

/** What a decision needs to know of the game under way. */
export interface Situation {
  state: unknown;
  /** Which of the match's seatings the players are in. */
  rotation: number;
}

/** The project's own strategies, and minds, that take the whole state in place of a seat's view. */
export const seeingState = new WeakSet<object>();

export function hasMemory(player: AnyPlayer): player is { eachGame(): Mind<unknown, unknown> } {
  return typeof player === 'object' && 'eachGame' in player;
}

function byChoice(
  choose: Choose<unknown, unknown>,
  seat: number,
  ruleSet: RuleSet,
  now: Situation,
  seesState = false,
): Decide {
  const { isLegal } = ruleSet;

  const hides = ruleSet.play.view !== undefined && !seesState;
  const luck = luckFrom(new StreamLuck(strategyStream(seat)));
  return () => {
    const { state } = now;
    const action = choose(hides ? ruleSet.view(state, seat) : state, seat, luck);
    if (!isLegal(action, state, seat)) throw ruleSet.illegal(action, seat);
    return action;
  };
}

function byOdds(odds: Dice<unknown>, seat: number, ruleSet: RuleSet, now: Situation): Decide {
  const stream = strategyStream(seat);
  const actions = odds.rollsWhole() ? odds.distribution().outcomes : undefined;
  if (!actions?.every((action) => ruleSet.isAlwaysLegal(action))) {
    return byChoice(() => rollFrom(stream, odds), seat, ruleSet, now);
  }
  const [only] = actions;
  return actions.length === 1 ? () => only : () => rollFrom(stream, odds);
}

/** The players with memory, who start afresh each game and see the actions of every step. */
export class Minds {
  private minds: (Mind<unknown, unknown> | undefined)[] = [];
  private taken: unknown[] = [];

  constructor(
    private readonly ruleSet: RuleSet,
    private readonly players: readonly AnyPlayer[],
    private readonly seatings: Seatings,
  ) {}

  wake(rotation: number): void {
    this.taken = this.players.map(() => undefined);
    this.minds = this.players.map((_, seat) => {
      const player = this.players[this.seatings.playerIn(seat, rotation)];
      if (!hasMemory(player)) return undefined;
      const mind = player.eachGame();
      if (typeof mind?.choose === 'function') return mind;
      throw new ContractError(`eachGame() must return an object with choose(); got ${quoted(mind)}.`);
    });
  }

  readonly choose: Choose<unknown, unknown> = (view, seat, luck) => this.minds[seat]?.choose(view, seat, luck);

  noting(ask: (seat: number) => unknown): (seat: number) => unknown {
    return (seat) => {
      this.taken[seat] = ask(seat);
      return this.taken[seat];
    };
  }

  observe(state: unknown): void {
    const actions = this.taken;
    this.taken = actions.map(() => undefined);
    for (let seat = 0; seat < actions.length; seat++) {
      const mind = this.minds[seat];
      mind?.observe?.(actions, seeingState.has(mind) ? state : this.ruleSet.view(state, seat), seat);
    }
  }
}

export function buildAsk(
  ruleSet: RuleSet,
  players: readonly AnyPlayer[],
  seatings: Seatings,
  now: Situation,
  minds: Minds | undefined,
): (seat: number) => unknown {
  const count = players.length;
  if (count === 0) {
    return (seat) => {
      throw ruleSet.illegal(undefined, seat);
    };
  }
  const deciding = (player: AnyPlayer, seat: number): Decide => {
    if (player instanceof Dice) return byOdds(player, seat, ruleSet, now);
    return byChoice(hasMemory(player) ? (minds as Minds).choose : player, seat, ruleSet, now, seeingState.has(player));
  };
  const made: Decide[] = [];
  const rotations = Array.from({ length: seatings.count }, (_, rotation) =>
    players.map((_, seat) => {
      const player = seatings.playerIn(seat, rotation);
      made[player * count + seat] ??= deciding(players[player], seat);
      return made[player * count + seat];
    }),
  );
  const anySeat = (seat: number) => rotations[now.rotation][seat]();
  return minds?.noting(anySeat) ?? anySeat;
}
