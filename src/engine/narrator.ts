import type { CardCall } from './cards.js';
import { dataText, withoutGaps } from './data-text.js';
import { type Dice, requireDice } from './dice/dice.js';
import type { FaceGroup } from './dice/faces.js';
import { describeFaces, rollToTell } from './dice/telling.js';
import { Match } from './match.js';

export interface Line {
  kind: 'action' | 'roll' | 'story';
  text: string;
}

/** The dice behind a line that tells a roll, for a page that draws them. */
export const rollsTold = new WeakMap<Line, { roller: string; groups: readonly FaceGroup[] }>();

/** Plays the very game that a simulation would, and tells it. */
export class Narrator extends Match {
  /** By seat. */
  names: readonly string[] = [];
  /** What has been told of the latest step, even if it failed. */
  lines: Line[] = [];
  /** Whether to tell the order that a shuffle gave, which would spoil a game that a person is playing. */
  tellsOrder = true;
  hasToldCards = false;
  private lastRoll: { line?: Line; seat?: number; groups: FaceGroup[] } = { groups: [] };
  private lastDeal: { line?: Line; seat?: number; cards: string[] } = { cards: [] };

  /** Plays one step and returns what happened in it. */
  tellStep(): Line[] {
    this.lines = [];
    this.takeStep();
    return this.lines;
  }

  /** Where the game stands, as this seat sees it, if the game says. */
  status(seat: number): string | undefined {
    const text = this.ruleSet.play.status?.(this.ruleSet.view(this.state, seat), (each) => this.name(each));
    return typeof text === 'string' ? withoutGaps(text) : text;
  }

  override name(seat: number): string {
    return this.names[seat] ?? super.name(seat);
  }

  override say(text: string): void {
    this.lines.push({ kind: 'story', text: String(text) });
  }

  override ask(seat: number): unknown {
    const action = super.ask(seat);
    this.lines.push({ kind: 'action', text: `${this.name(seat)} chooses ${this.ruleSet.print(action)}.` });
    return action;
  }

  override roll<T>(dice: Dice<T>, seat?: number): T {
    const { outcome, groups } = rollToTell(requireDice(dice), this.streamOf(seat));
    if (groups.length > 0) {
      // A seat's rolls that follow each other are told as one.
      const all = this.takeBack(this.lastRoll, seat) ? [...this.lastRoll.groups, ...groups] : groups;
      const line = this.tellChance(seat, `rolls ${describeFaces(all)}`);
      this.lastRoll = { seat, groups: all, line };
      rollsTold.set(line, { roller: this.actor(seat), groups: all });
    }
    return outcome;
  }

  override chooseCard(cards: readonly unknown[], from: number, seat: number | undefined, call?: CardCall): number {
    const place = super.chooseCard(cards, from, seat);
    this.hasToldCards = true;
    if (call === 'deal') {
      const all = [...(this.takeBack(this.lastDeal, seat) ? this.lastDeal.cards : []), dataText(cards[place])];
      const line = this.tellChance(seat, `${seat === undefined ? 'deals' : 'is dealt'} ${all.join(', ')}`);
      this.lastDeal = { seat, cards: all, line };
    } else if (from === cards.length - 2) {
      // The last choice of a shuffle settles the last two places.
      const order = place === from ? cards : cards.with(from, cards[place]).with(place, cards[from]);
      const shown = this.tellsOrder ? `: ${order.map(dataText).join(', ')}` : '';
      this.tellChance(seat, `shuffles ${cards.length} cards${shown}`);
    }
    return place;
  }

  /** Removes the latest line if it is this one and of this seat, so that it can be told again with more in it. */
  private takeBack(last: { line?: Line; seat?: number }, seat: number | undefined): boolean {
    const joins = last.line !== undefined && this.lines.at(-1) === last.line && last.seat === seat;
    if (joins) this.lines.pop();
    return joins;
  }

  private actor(seat: number | undefined): string {
    return seat === undefined ? 'The table' : this.name(seat);
  }

  private tellChance(seat: number | undefined, deed: string): Line {
    const line: Line = { kind: 'roll', text: `${this.actor(seat)} ${deed}.` };
    this.lines.push(line);
    return line;
  }
}
