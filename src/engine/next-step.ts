import { BaseTable } from './base-table.js';
import type { CardCall } from './cards.js';
import { copyData } from './plain-data.js';
import type { RuleSet } from './ruleset.js';

/** What a step needs first. A roll has no seat if the dice belong to nobody. */
export type Need =
  { kind: 'decision'; seats: number[]; simultaneous: boolean } | { kind: 'roll'; seat?: number; cards?: CardCall };

const ABANDONED = Symbol('abandoned');

class Probe extends BaseTable {
  need: Need | undefined;
  readonly said: string[] = [];

  constructor(
    ruleSet: RuleSet,
    private readonly names: readonly string[],
  ) {
    super(ruleSet);
  }

  override name(seat: number): string {
    return this.names[seat] ?? super.name(seat);
  }

  override say(text: string): void {
    if (this.need === undefined) this.said.push(String(text));
  }

  roll(_dice: unknown, seat?: number): never {
    return this.abandon({ kind: 'roll', seat });
  }

  pick(_weights: unknown, seat?: number): never {
    return this.abandon({ kind: 'roll', seat });
  }

  override chooseCard(_cards: unknown, _from: number, seat: number | undefined, call?: CardCall): never {
    return this.abandon({ kind: 'roll', seat, cards: call });
  }

  ask(seat: number): never {
    return this.abandon({ kind: 'decision', seats: [seat], simultaneous: false });
  }

  askAll(): never {
    return this.abandon({ kind: 'decision', seats: [...this.names.keys()], simultaneous: true });
  }

  count(): void {}

  private abandon(need: Need): never {
    this.need ??= need;
    throw ABANDONED;
  }
}

/** Runs a step on a copy of the state, up to its first decision or roll. `said` is what it tells before that. */
export function nextStep(ruleSet: RuleSet, state: unknown, names: readonly string[]): { need?: Need; said: string[] } {
  const { step, notes } = ruleSet.play;
  const probe = new Probe(ruleSet, names);
  try {
    step(copyData(state), probe.table, notes?.());
  } catch (thrown) {
    if (probe.need === undefined) throw thrown;
  }
  return { need: probe.need, said: probe.said };
}
