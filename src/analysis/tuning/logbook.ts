import { InputError } from '../../engine/errors.js';
import { keyOf } from '../../engine/plain-data.js';
import { type Gauge, isSkip, type Outcome, type Request, type Skip } from './gauge.js';

export type Entry = [Request, Outcome];

/** The solver may work for long before it gives up, so it is not asked for ever. */
const MOST_DECLINED_AT_FIRST = 4;

const keyFor = ({ varied, first, count }: Request): string => `${keyOf(varied)} ${first} ${count}`;

/**
 * All that has been measured. The search depends on nothing else but the seed, so a resumed one starts again, is
 * answered from here as far as it had come, and takes the same path.
 */
export class Logbook {
  /** Games, or rule sets that were worked out exactly, that the answers so far have cost. */
  spent = 0;
  private readonly known: Map<string, Entry>;
  private readonly paid = new Set<string>();

  constructor(
    private readonly gauge: Gauge,
    earlier: readonly Entry[] = [],
  ) {
    this.known = new Map(earlier.map((entry) => [keyFor(entry[0]), entry]));
  }

  get entries(): Entry[] {
    return [...this.known.values()];
  }

  outcomeOf(request: Request): Outcome | undefined {
    return this.known.get(keyFor(request))?.[1];
  }

  async measure(requests: readonly Request[]): Promise<Outcome[]> {
    const keys = requests.map(keyFor);
    const pay = (key: string, outcome: Outcome): void => {
      const isFree = this.paid.has(key) || (isSkip(outcome) && outcome.why === 'refused');
      this.spent += isFree ? 0 : Math.max(1, outcome.games);
      this.paid.add(key);
    };
    const unknown = new Map<string, Request>();
    for (const [at, key] of keys.entries()) {
      const entry = this.known.get(key);
      if (entry === undefined) unknown.set(key, requests[at]);
      else pay(key, entry[1]);
    }
    const open = [...unknown];
    await this.gauge([...unknown.values()], (index, outcome) => {
      const [key, request] = open[index];
      this.known.set(key, [request, outcome]);
      pay(key, outcome);
      if (isSkip(outcome) && outcome.why === 'unsolved') this.requireSolvable(outcome);
    });
    return keys.map((key) => (this.known.get(key) as Entry)[1]);
  }

  /** Tells a game that is too much for the solver from a rule set that is. */
  private requireSolvable({ message }: Skip): void {
    const reasons = this.entries.map(([, outcome]) => (isSkip(outcome) ? outcome.why : 'solved'));
    const tried = reasons.filter((why) => why !== 'refused');
    if (tried.length >= MOST_DECLINED_AT_FIRST && tried.every((why) => why === 'unsolved'))
      throw new InputError(message);
  }
}
