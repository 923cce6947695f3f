import { unzlibSync, zlibSync } from 'fflate/browser';
import { type Dice, weighted } from '../engine/dice/dice.js';
import { memo } from '../engine/memo.js';
import { copyData, keyOf } from '../engine/plain-data.js';
import { fromBase64, toBase64 } from '../engine/portable.js';
import { listings, type Player } from '../engine/strategy.js';
import { integers } from './explore/growing.js';
import { type Entry, StateCodec } from './explore/state-codec.js';
import { StateIndex } from './explore/state-index.js';

const WHOLE_WEIGHT = 1e12;

export type WeightedActions = [action: unknown, weight: number][];

/** What one seat does in every state, as plain data with integer weights. A record keeps it. */
export interface SeatPolicy {
  /** The first is what the seat does in any state that is not listed. */
  mixes: WeightedActions[];
  dictionary: Entry[];
  /** Base 64 of deflated little-endian 32-bit integers: for each state its mix, its number of tokens, and those. */
  states: string;
}

/** By seat; null for a seat that the strategy never takes. */
export type Policy = (SeatPolicy | null)[];

export class PolicyWriter {
  private readonly mixes = new Map<unknown, { mix: WeightedActions; nodes: number[] }>();

  add(node: number, chances: readonly (readonly [action: unknown, chance: number])[]): void {
    const mix: WeightedActions = chances.map(([action, chance]) => [action, Math.round(chance * WHOLE_WEIGHT)]);
    const key = mix.length === 1 ? keyOf(mix[0][0]) : `mix ${keyOf(mix)}`;
    const known = this.mixes.get(key) ?? { mix: copyData(mix.filter(([, weight]) => weight > 0)), nodes: [] };
    this.mixes.set(key, known);
    known.nodes.push(node);
  }

  finish(states: StateIndex): SeatPolicy | null {
    const commonestFirst = [...this.mixes.values()].sort((a, b) => b.nodes.length - a.nodes.length);
    if (commonestFirst.length === 0) return null;
    const listed = integers();
    commonestFirst.forEach(({ nodes }, index) => {
      for (const node of index === 0 ? [] : nodes) {
        const tokens = states.tokensOf(node);
        listed.push(index);
        listed.push(tokens.length);
        for (const token of tokens) listed.push(token);
      }
    });
    return {
      mixes: commonestFirst.map(({ mix }) => mix),
      dictionary: listed.length === 0 ? [] : states.codec.dictionary,
      states: listed.length === 0 ? '' : toBase64(zlibSync(new Uint8Array(listed.done().slice().buffer), { level: 4 })),
    };
  }
}

/** Returns the dice that choose this seat's action in a state. */
export function readSeatPolicy(policy: SeatPolicy): (state: unknown) => Dice<unknown> {
  const dice = memo(policy.mixes.length, (index) => weighted(copyData(policy.mixes[index])));
  if (policy.states === '') return () => dice(0);
  const listed = new Int32Array(unzlibSync(fromBase64(policy.states)).slice().buffer);
  const states = new StateIndex(new StateCodec(policy.dictionary));
  const mixOf = integers();
  for (let at = 0; at < listed.length; at += 2 + listed[at + 1]) {
    states.addTokens(listed, at + 2, listed[at + 1]);
    mixOf.push(listed[at]);
  }
  const diceFor = (state: unknown) => {
    const number = states.find(state);
    return dice(number < 0 ? 0 : mixOf.items[number]);
  };
  listings.set(diceFor, {
    *entries() {
      for (let number = 0; number < states.size; number++) yield [states.state(number), dice(mixOf.items[number])];
    },
    otherwise: dice(0),
  });
  return diceFor;
}

export function policyPlayer(policy: Policy): Player<unknown, unknown> {
  const played = policy.filter((seat) => seat !== null);
  const steady =
    played.length > 0 && played.every(({ states, mixes }) => states === '' && keyOf(mixes) === keyOf(played[0].mixes));
  if (steady) return readSeatPolicy(played[0])(undefined);
  const seats = policy.map((seat) => seat && readSeatPolicy(seat));
  return (state, seat, luck) => {
    const dice = seats[seat]?.(state);
    return dice && luck.roll(dice);
  };
}
