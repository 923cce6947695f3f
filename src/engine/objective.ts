/** What a game is played for. A measure belongs to player 1 wherever it belongs to a player. */
export interface Objective {
  measure: string;
  direction: 'maximize' | 'minimize';
}

/** An objective as a game or an experiment gives it. */
export interface Aim {
  maximize?: string | null;
  minimize?: string | null;
}

export const SHARE: Objective = { measure: 'share', direction: 'maximize' };

/** The measures that are not metrics. A metric with one of these names goes by `metric.NAME`. */
export const MEASURES = ['win', 'share', 'draw', 'length', 'score', 'margin', 'seatEdge'] as const;

export function objectiveIn(aim: Aim | undefined): Objective | undefined {
  if (typeof aim?.maximize === 'string') return { measure: aim.maximize, direction: 'maximize' };
  return typeof aim?.minimize === 'string' ? { measure: aim.minimize, direction: 'minimize' } : undefined;
}

const isBuiltIn = (measure: string): boolean => MEASURES.some((name) => name === measure);

/** The name of the metric that a measure stands for, if it stands for one. */
export const metricIn = (measure: string): string | undefined =>
  isBuiltIn(measure) ? undefined : measure.replace(/^metric\./, '');

export const measureOfMetric = (name: string): string =>
  isBuiltIn(name) || name.startsWith('metric.') ? `metric.${name}` : name;

/** 1 where more is better, and -1 where less is. */
export const signOf = ({ direction }: Objective): number => (direction === 'maximize' ? 1 : -1);

/** Whether `table.finish` gives the game to the lowest score. That is a rule, so no flag changes it. */
export const lowestWins = (aim: Aim | undefined): boolean => aim?.minimize === 'score' || aim?.minimize === 'margin';

/** Whether a measure is a part of all games, from 0 to 1. Any other is a mean over the games that end. */
export const isRate = (measure: string): boolean => ['win', 'share', 'draw', 'seatEdge'].includes(measure);
