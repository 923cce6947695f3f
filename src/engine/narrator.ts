import { type Dice, requireDice } from './dice/dice.js';
import type { FaceGroup } from './dice/faces.js';
import { describeFaces, rollToTell } from './dice/telling.js';
import { Match } from './match.js';

export interface Line {
  kind: 'action' | 'roll' | 'story';
  text: string;
}

/** Plays the very game that a simulation would, and tells it. */
export class Narrator extends Match {
  /** By seat. */
  names: readonly string[] = [];
  /** What has been told of the latest step, even if it failed. */
  lines: Line[] = [];
  private lastRoll: { seat?: number; groups: FaceGroup[] } = { groups: [] };

  /** Plays one step and returns what happened in it. */
  tellStep(): Line[] {
    this.lines = [];
    this.takeStep();
    return this.lines;
  }

  /** Where the game stands, as this seat sees it, if the game says. */
  status(seat: number): string | undefined {
    return this.ruleSet.play.status?.(this.ruleSet.view(this.state, seat), (each) => this.name(each));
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
      const joins = this.lines.at(-1)?.kind === 'roll' && this.lastRoll.seat === seat;
      this.lastRoll = { seat, groups: joins ? [...this.lastRoll.groups, ...groups] : groups };
      if (joins) this.lines.pop();
      const roller = seat === undefined ? 'The table' : this.name(seat);
      this.lines.push({ kind: 'roll', text: `${roller} rolls ${describeFaces(this.lastRoll.groups)}.` });
    }
    return outcome;
  }
}
