import { ContractError, InputError, requireCount } from './errors.js';
import type { AnyPlay, Game } from './game.js';
import { limits } from './limits.js';
import { handlesOf, type MetricLayout, metricsOf } from './metrics.js';
import { foldName } from './names.js';
import { isObject, keyOf, placeOf, sameData, whyNotPlain } from './plain-data.js';
import { beat } from './pulse.js';
import { handedOver, type RuleValues, withDefaults } from './rules.js';
import { trackHandles } from './tracks.js';
import { quoted } from './words.js';

/** Throws if the rules contradict each other, and returns the game's warnings about them. */
export function checkRules(game: Game, rules: RuleValues): string[] {
  const warnings: string[] = [];
  game.check?.(handedOver(game.rules, rules), {
    refuse(message) {
      throw new InputError(message);
    },
    warn: (message) => warnings.push(message),
  });
  return warnings;
}

export function requirePlainState(state: unknown): void {
  const problem = isObject(state) ? whyNotPlain(state, 'state') : `it is ${quoted(state)}`;
  if (problem === undefined) return;
  throw new ContractError(
    `The state must be an object of plain data (numbers, text, arrays, objects), but ${problem}.`,
  );
}

/** A game set up under one set of rules, with what every command needs to know about its actions. */
export class RuleSet {
  readonly play: AnyPlay;
  readonly metrics: MetricLayout[];
  readonly isLegal: (action: unknown, state: unknown, seat: number) => boolean;

  constructor(
    readonly game: Game,
    readonly rules: RuleValues,
  ) {
    this.metrics = metricsOf(game);
    beat();
    const play = game.setup(handedOver(game.rules, rules), { ...handlesOf(this.metrics), ...trackHandles(game) });
    if (typeof play?.start !== 'function' || typeof play.step !== 'function') {
      throw new ContractError('setup() must return an object with players, start() and step().');
    }
    requireCount('players', play.players, 1, limits.players);
    this.play = play;
    this.isLegal = play.isLegal ?? legalityFrom(play.actions ?? []);
  }

  get hasDecisions(): boolean {
    return this.play.actions !== undefined;
  }

  actions(state: unknown, seat: number): readonly unknown[] {
    const { actions } = this.play;
    const legal = typeof actions === 'function' ? actions(state, seat) : actions;
    if (legal?.length) return legal;
    throw new ContractError(`Seat ${seat + 1} is asked to decide, but actions gives it nothing to choose from.`);
  }

  /** This state's own equal of an action. It may be a part of the state, such as a card, which a step then changes. */
  ownAction(action: unknown, state: unknown, seat: number): unknown {
    if (!isObject(action) || typeof this.play.actions !== 'function') return action;
    const legal = this.actions(state, seat);
    return legal[placeOf(action, legal)] ?? action;
  }

  isAlwaysLegal(action: unknown): boolean {
    const steady = this.play.isLegal !== undefined || typeof this.play.actions !== 'function';
    return steady && this.isLegal(action, undefined, 0);
  }

  view(state: unknown, seat: number): unknown {
    return this.play.view === undefined ? state : this.play.view(state, seat);
  }

  print(action: unknown): string {
    return this.play.notation?.print?.(action) ?? (isObject(action) ? keyOf(action) : String(action));
  }

  /** The action that `text` stands for in this state, why it is refused, or undefined if it is no action at all. */
  parse(text: string, state: unknown, seat: number): { action: unknown } | { refusal: string } | undefined {
    const { notation } = this.play;
    if (notation?.parse !== undefined) {
      const parsed = notation.parse(text.trim());
      const illegal = parsed !== undefined && 'action' in parsed && !this.isLegal(parsed.action, state, seat);
      return illegal ? { refusal: `${quoted(text)} is not allowed now.` } : parsed;
    }
    const actions = this.actions(state, seat);
    const names = actions.map((action) => this.print(action));
    // Folding drops hyphens and spaces, which would make -1 of 1 and "1 2" of 12.
    const loose = (name: string) => (/\d/.test(name) ? name.trim().toLowerCase() : foldName(name));
    const index = names.includes(text) ? names.indexOf(text) : names.map(loose).indexOf(loose(text));
    return index < 0 ? undefined : { action: actions[index] };
  }

  illegal(action: unknown, seat: number, who = `in seat ${seat + 1}`): ContractError {
    if (!this.hasDecisions) return new ContractError('step() asks for a decision, but the game lists no actions.');
    return new ContractError(`The strategy ${who} chose ${quoted(action)}, which is not a legal action.`);
  }
}

/** Under the game's default rules. */
export const usualRuleSet = (game: Game): RuleSet => new RuleSet(game, withDefaults(game.rules ?? {}, {}));

export const hasDecisions = (game: Game): boolean => usualRuleSet(game).hasDecisions;

/** What a player may choose from. A ban gives way where it would leave nothing. */
export function allowedAmong<Action>(
  legal: readonly Action[],
  isBanned: (action: Action) => boolean,
): readonly Action[] {
  const allowed = legal.filter((action) => !isBanned(action));
  return allowed.length > 0 ? allowed : legal;
}

function includes(actions: readonly unknown[], action: unknown): boolean {
  // A plain loop is inlined, where Array.includes is a call.
  for (let index = 0; index < actions.length; index++) if (actions[index] === action) return true;
  return isObject(action) && actions.some((legal) => sameData(legal, action));
}

function legalityFrom(actions: NonNullable<AnyPlay['actions']>): RuleSet['isLegal'] {
  return (action, state, seat) => includes(typeof actions === 'function' ? actions(state, seat) : actions, action);
}
