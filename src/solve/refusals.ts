/** Why the solver cannot play for an objective, and what would do. */
import type { Objective } from '../engine/objective.js';
import { printable } from '../engine/words.js';
import type { Work } from './work.js';

/** Said of a metric. */
export const UNCOUNTABLE = {
  notes: "may depend on the game's notes, which the solver never sees",
  structure: "depends on more than the game's declared structure keeps",
};

const SHARE = 'play to win, with --maximize share';
const RESPOND = 'ask for the best response to a fixed --opponent, which takes any objective';

const refusals = (measure: string) => ({
  notZeroSum: [
    `two players have an optimal play only where one's gain is the other's loss, and that does not hold for ${measure} in this game`,
    'use --maximize share, or --maximize margin if the game has scores',
    RESPOND,
  ],
  notPlayable: ['it compares the seats over many games, and is nothing that a player gains in one', SHARE],
  unscored: ['the game can end without scores', 'pass scores to every win(), draw() and lose()', SHARE],
  unbounded: [
    'a player can keep the game going and do better without limit, so no play is best',
    'give the game a last round',
    SHARE,
  ],
  endless: [`no way to play is sure to end the game, and an endless game has no ${measure}`, SHARE],
  stalls: [
    `the best play may go on for ever, and an endless game has no ${measure}`,
    'give the game a last round',
    SHARE,
  ],
  notes: [`that metric ${UNCOUNTABLE.notes}`, 'keep what it needs in the state'],
  structure: [`that metric ${UNCOUNTABLE.structure}`, 'remove that declaration'],
});

export type Refusal = keyof ReturnType<typeof refusals>;

export function refuseObjective(why: Refusal, { measure, direction }: Objective, work: Work): never {
  const [reason, ...mends] = refusals(printable(measure))[why];
  work.decline(`The solver cannot ${direction} ${printable(measure)}: ${reason}.`, ...mends);
}
