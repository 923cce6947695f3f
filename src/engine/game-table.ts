import { type ChooseCard, dealFrom, shuffled } from './cards.js';
import type { Dice } from './dice/dice.js';
import { requireSeat } from './ending.js';
import type { Table } from './game.js';
import { counterFinder, noAmount } from './metrics.js';
import type { RuleSet } from './ruleset.js';
import { sealing } from './sealed.js';
import type { Luck } from './strategy.js';
import { trackFinder } from './tracks.js';

const sealTable = sealing('table');
const sealLuck = sealing('luck');

/** Answers a game's calls, whose seats and metrics have been checked. A metric arrives as its first counter. */
export interface Dealer extends Omit<Table<unknown>, 'count' | 'add' | 'track' | 'deal' | 'shuffle'> {
  chooseCard: ChooseCard;
  count(firstCounter: number, seat?: number, amount?: number): void;
  onTrack: ((column: number, value: number) => void) | undefined;
}

/** All that a game can reach of a dealer. Every command hands over one of these, so all refuse the same mistakes. */
export function tableFor(dealer: Dealer, { game, play: { players }, metrics }: RuleSet): Table<unknown> {
  const firstCounter = counterFinder(metrics);
  const firstColumn = trackFinder(game, players);
  const checked = (seat: number | undefined) => (seat === undefined ? seat : requireSeat(seat, players));
  const count: Table['count'] = (metric, seat, amount) =>
    dealer.count(firstCounter(metric, seat), checked(seat), amount);
  const chooseCard: ChooseCard = (cards, from, seat, call) => dealer.chooseCard(cards, from, checked(seat), call);
  return sealTable<Table<unknown>>({
    roll: (dice, seat) => dealer.roll(dice, checked(seat)),
    pick: (weights, seat) => dealer.pick(weights, checked(seat)),
    deal: (cards, seat) => dealFrom(cards, seat, chooseCard),
    shuffle: (cards, seat) => shuffled(cards, seat, chooseCard),
    ask: (seat) => dealer.ask(requireSeat(seat, players)),
    askAll: () => dealer.askAll(),
    count,
    add: (metric, amount, seat) => count(metric, seat, typeof amount === 'number' ? amount : noAmount(amount)),
    track(track, value, seat) {
      const column = firstColumn(track, value, seat) + (checked(seat) ?? 0);
      dealer.onTrack?.(column, value);
    },
    tick: () => dealer.tick(),
    win: (seats, scores) => dealer.win(seats, scores),
    draw: (seats, scores) => dealer.draw(seats, scores),
    lose: (scores) => dealer.lose(scores),
    finish: (scores) => dealer.finish(scores),
    say: dealer.say?.bind(dealer),
    name: (seat) => dealer.name(seat),
  });
}

/** All that a strategy can reach of its source of chance. */
export function luckFrom(source: Luck): Luck {
  return sealLuck<Luck>({
    roll: <T>(dice: Dice<T>) => source.roll(dice),
    pick: (weights) => source.pick(weights),
  });
}
