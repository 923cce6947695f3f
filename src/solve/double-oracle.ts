import type { Scope } from './explore/explore.js';
import type { OddsIn } from './explore/odds.js';
import type { RuleSolver } from './rule-solver.js';
import type { Solution } from './solution.js';

const WORTH_ADDING = 1e-10;

/**
 * Optimal play in a game of rounds, without working out every pair of actions: it solves the game among a few, adds
 * each seat's best responses, and repeats until they gain nothing in any state. Undefined if it stops short of that.
 */
export async function doubleOracle(
  solver: RuleSolver,
  firstActions: readonly unknown[],
  narrow: Scope['narrow'],
): Promise<Solution | undefined> {
  const allowed = firstActions.map((action) => [action]);
  const alsoFrom: unknown[] = [];
  const { ruleSet } = solver;
  for (;;) {
    const among = await solver.solve([], { allowed: allowed.map((actions) => [...actions]), alsoFrom });
    const { states, values } = among.solved;
    const held: OddsIn = (state, seat) => among.movesAt(states.find(state), seat) ?? [[allowed[seat][0], 1]];
    let [gains, grew] = [false, false];
    for (const seat of [0, 1]) {
      const reply = await solver.solve(seat === 0 ? [undefined, held] : [held, undefined], { alsoFrom, narrow });
      for (let node = 0; node < reply.solved.graph.nodes; node++) {
        const state = reply.solved.states.state(node);
        const known = states.find(state);
        if (known < 0) {
          alsoFrom.push(state);
          grew = true;
        } else if (reply.solved.values[node] - (seat === 0 ? values[known] : -values[known]) > WORTH_ADDING) {
          const [[action] = [allowed[seat][0]]] = reply.movesAt(node, seat) ?? [];
          const isNew = !allowed[seat].some((each) => ruleSet.print(each) === ruleSet.print(action));
          if (isNew) allowed[seat].push(action);
          gains = true;
          grew ||= isNew;
        }
      }
    }
    if (!grew) return gains ? undefined : among;
  }
}
