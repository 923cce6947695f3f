import type { Words } from './words.js';

/** How many standard errors of hope a move gets in the sifting. */
const HOPE = 3;

/** The part of the answer that follows the sifting. */
const HEDGE = 0.4;

export interface Card {
  action: unknown;
  tries: number;
  mean: number;
  /** The standard error of the mean, as a part of that of one game. */
  doubt: number;
  regret: number;
  weight: number;
}

/** The candidates of one seat for a simultaneous move, in all the states that look alike to it. */
export class Hand {
  cards: Card[];
  private queue: Card[];
  private games = 0;
  private mean = 0;
  private squares = 0;

  constructor(actions: readonly unknown[]) {
    this.cards = actions.map((action) => ({ action, tries: 0, mean: 0, doubt: 1, regret: 0, weight: 0 }));
    this.queue = [...this.cards];
  }

  /** Each card once, and then, in random order, the `few` that look most hopeful at a time. */
  nextToSift(few: number, words: Words): Card {
    if (this.queue.length === 0) this.queueHopefuls(few);
    const { queue } = this;
    const place = words.below(queue.length);
    const card = queue[place];
    queue[place] = queue[queue.length - 1];
    queue.pop();
    return card;
  }

  sifted(card: Card, worth: number): void {
    const surprise = worth - this.mean;
    this.mean += surprise / ++this.games;
    this.squares += surprise * (worth - this.mean);
    card.mean += (worth - card.mean) / ++card.tries;
    card.doubt = 1 / Math.sqrt(card.tries);
  }

  /** Keeps the cards that were hopeful most often. */
  keep(count: number): void {
    this.cards = this.cards.sort((a, b) => b.tries - a.tries || b.mean - a.mean).slice(0, count);
  }

  /** By card: its chance, in proportion to the regret of not having played it. */
  mix(): number[] {
    const sum = this.cards.reduce((total, { regret }) => total + regret, 0);
    return this.cards.map(({ regret }) => (sum > 0 ? regret / sum : 1 / this.cards.length));
  }

  /** The average mix. How often each card looked hopeful is a rough equilibrium too, and hedges against a careless foe. */
  answer(): { action: unknown; weight: number }[] {
    const sumOf = (part: 'tries' | 'weight') => this.cards.reduce((sum, card) => sum + card[part], 0);
    const [tries, weights] = [sumOf('tries'), sumOf('weight')];
    const hedge = tries === 0 ? 0 : weights === 0 ? 1 : HEDGE;
    return this.cards.map(({ action, ...card }) => ({
      action,
      weight:
        (hedge * card.tries) / (tries || 1) +
        (1 - hedge) * (weights > 0 ? card.weight / weights : 1 / this.cards.length),
    }));
  }

  /** Takes in what each card was worth against the same moves of the others. Later mixes have more `weight`. */
  regret(worths: readonly number[], weight: number): void {
    const expected = this.mix().reduce((sum, chance, at) => sum + chance * worths[at], 0);
    for (const [at, card] of this.cards.entries()) card.regret = Math.max(0, card.regret + worths[at] - expected);
    for (const [at, chance] of this.mix().entries()) this.cards[at].weight += weight * chance;
  }

  /** This runs every few playouts, so it sorts only the few. */
  private queueHopefuls(few: number): void {
    const { queue } = this;
    const spread = HOPE * Math.sqrt(this.squares / this.games);
    const hopeOf = ({ mean, doubt }: Card) => mean + spread * doubt;
    let least = -Infinity;
    for (const card of this.cards) {
      const hope = hopeOf(card);
      if (hope <= least) continue;
      let place = Math.min(queue.length, few - 1);
      for (; place > 0 && hopeOf(queue[place - 1]) < hope; place--) queue[place] = queue[place - 1];
      queue[place] = card;
      if (queue.length === few) least = hopeOf(queue[few - 1]);
    }
  }
}
