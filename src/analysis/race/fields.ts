/** Which cells race each other. */
import { InputError } from '../../engine/errors.js';
import { grouped } from '../../engine/words.js';
import type { Plan } from '../../experiment/experiment.js';
import { objectiveFor } from '../../experiment/objective.js';
import { checkpointAfter } from '../../sim/checkpoints.js';
import { comparable } from '../compare/groups.js';
import { identityOf } from '../sampled/cell-result.js';

function whyNoRace(plan: Plan, fields: readonly number[][]): string | undefined {
  const { experiment, cells } = plan;
  const { measure } = objectiveFor(plan);
  if (experiment.roundRobin)
    return 'cannot go with --round-robin, where dropping one strategy would change the standing of all the others. Race them against one --opponent, or leave --until-best out.';
  if (experiment.ban.length > 0)
    return 'cannot go with --ban, which measures what each action is worth and seeks no best. Use --precision to stop early.';
  if (fields.every(({ length }) => length < 2))
    return 'needs two or more to choose from, and this experiment has no rivals. Give several with --strategy, --seats or --sweep.';
  const mixesTables = (field: number[]) => field.some((cell) => cells[cell].players !== cells[field[0]].players);
  if ((measure === 'share' || measure === 'win') && !plan.facts.cooperative && fields.some(mixesTables))
    return 'cannot rank tables of different sizes by wins: a half of them is even for two players, and a quarter for four. Give an objective such as --minimize seatEdge, or one number of players.';
  if (experiment.n < checkpointAfter(0))
    return `first compares after ${grouped(checkpointAfter(0))} games, and --n allows only ${grouped(experiment.n)}. Raise --n, or leave it out.`;
  return undefined;
}

/** The groups that a run would compare, each of which is a race. Refuses an experiment in which none can be best. */
export function fieldsOf(plan: Plan): ReturnType<typeof comparable> {
  const fields = comparable(plan.cells.map((cell) => identityOf(plan, cell)));
  const why = whyNoRace(plan, fields.groups);
  if (why !== undefined) throw new InputError(`--until-best ${why}`);
  return fields;
}
