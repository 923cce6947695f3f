/** The sentences that say how a race came out. */
import { objectiveOf } from '../../analysis/cell-view.js';
import { groupBy } from '../../analysis/compare/groups.js';
import { signOf } from '../../engine/objective.js';
import { grouped, listed, plural } from '../../engine/words.js';
import { endsAlike, noFigure, spaced } from '../words/aimed-finding.js';
import { edgeText, unsigned } from '../words/figures.js';
import { bracketed, relationIn } from '../words/labels.js';
import { countOf } from '../words/settings.js';
import { amountText, type Placed, type RacesView, type RaceView } from './view.js';

const MOST_NAMED = 4;

const names = (placed: readonly Placed[], conjunction: string): string =>
  listed(
    placed.map(({ label }) => bracketed(label)),
    conjunction,
    MOST_NAMED,
  );

function opening({ scale, differsIn }: RacesView, { placed: [{ cell, label }], setting, best }: RaceView): string {
  const [figure, edge] = [objectiveOf(cell), scale.measure === 'seatEdge' && cell.seatEdge()];
  const value = edge ? edgeText(edge) : figure && scale.withRange(figure);
  if (differsIn === 'strategy' || differsIn === 'line-up')
    return `${label} ${best === null ? 'leads' : 'is best'}${spaced(setting)}${value ? `, with a ${scale.noun} of ${value}` : ''}`;
  const where = `${differsIn === 'rules' ? 'with' : relationIn(cell)} ${label}`;
  return `The ${scale.noun}${spaced(setting)} ${best === null ? 'looks' : 'is'} ${scale.best} ${where}${value ? `, ${value.startsWith('at ') ? '' : 'at '}${value}` : ''}`;
}

function lastRival({ scale }: RacesView, { label, gap, games }: Placed): string {
  const dropped = `The last rival, ${label}, was dropped at ${plural(games, 'game')}`;
  if (gap === null || signOf(scale) * gap.value >= 0) return dropped;
  const lead = gap.value > 0 ? gap : { value: -gap.value, low: -gap.high, high: -gap.low };
  // A gap that has only just become clear would be rounded to one that is not.
  const range = lead.low > 0 ? scale.gapRange(lead).replace(/^0(\.0+)? /, 'just over 0 ') : scale.gapRange(lead);
  return `${dropped}, behind by ${unsigned(`${scale.gap(lead)}${scale.gapUnit} (${range})`)}`;
}

/** How far ahead of the leader any of these could truly be. */
function mostAhead({ scale }: RacesView, rivals: readonly Placed[]): string {
  const bounds = rivals.flatMap(({ gap }) =>
    gap === null ? [] : { ...gap, value: signOf(scale) > 0 ? gap.high : -gap.low },
  );
  if (bounds.length < rivals.length) return '';
  const most = bounds.reduce((a, b) => (b.value > a.value ? b : a));
  return most.value > 0 ? `, which could be better by up to ${unsigned(scale.gap(most))}${scale.gapUnit}` : '';
}

function ofRace(all: RacesView, race: RaceView): string {
  const { scale, view } = all;
  const [leader, ...others] = race.placed;
  const lead = opening(all, race);
  if (race.ending === 'best') return `${lead}. ${lastRival(all, others[0])}.`;
  const rivals = others.filter(({ droppedAt }) => droppedAt === null);
  const count = others.length - rivals.length;
  const dropped =
    count > 0 ? ` ${grouped(count)} of ${grouped(race.placed.length)} ${count === 1 ? 'was' : 'were'} dropped.` : '';
  if (race.ending === 'precision') {
    const within = `${rivals.length === 1 ? 'lies' : 'lie'} within ${amountText(view.experiment.precision ?? 0, scale)}`;
    return `${lead}, and ${names(rivals, 'and')} ${within} of it, so no single best is named.${dropped}`;
  }
  if (race.ending === 'undecided') {
    const lacking = [leader, ...rivals].some(({ cell }) => cell.outcomes.open > 0)
      ? 'are unfinished'
      : `have no ${scale.name}`;
    if (leader.stuck)
      return `No best can be named, as most games of ${names([leader, ...rivals], 'and')} did not finish.${dropped}`;
    return `${lead}, but cannot be told from ${names(rivals, 'or')} while so many games ${lacking}.${dropped}`;
  }
  return `${lead}, but after ${plural(leader.games, 'game')} it cannot be told from ${names(rivals, 'or')}${mostAhead(all, rivals)}.${dropped}`;
}

function ofRaces({ scale, differsIn }: RacesView, races: readonly RaceView[]): string {
  const decided = races.filter(({ best }) => best !== null);
  const winners = groupBy(decided, ({ placed }) => placed[0].label).sort((a, b) => b.length - a.length);
  const isBest =
    differsIn === 'strategy' || differsIn === 'line-up' ? 'is best' : `gives the ${scale.best} ${scale.noun}`;
  const all = races.length === 2 ? 'both' : `all ${grouped(races.length)}`;
  if (winners[0]?.length === races.length) return `${races[0].placed[0].label} ${isBest} in ${all} settings.`;
  const where = (won: RaceView[]) => (won.length === 1 && won[0].setting) || `in ${plural(won.length, 'setting')}`;
  const parts = winners.map((won) => `${won[0].placed[0].label} ${isBest} ${where(won)}`);
  const close = races.filter(({ ending }) => ending === 'precision').length;
  const open = races.length - decided.length - close;
  const of = (count: number) =>
    `in ${count === races.length ? all : `${grouped(count)} of ${grouped(races.length)}`} settings`;
  const clauses = [
    listed(parts, 'and', MOST_NAMED),
    close > 0 && `${of(close)} the leaders lie within the precision of each other`,
    open > 0 && `${of(open)} no leader is clear`,
  ].filter(Boolean);
  const sentence = clauses.join('; ');
  if (winners.length > 1) return `It depends on the setting: ${sentence}.`;
  return winners.length === 0 ? `No best is named: ${sentence}.` : `${sentence}.`;
}

export function raceFinding(all: RacesView): string {
  const { view, scale } = all;
  const races = all.races.filter(({ placed }) => placed.length > 1);
  if (races.some(({ ending }) => ending === 'interrupt')) {
    const left = races.flatMap(({ placed }) => placed).filter(({ droppedAt }) => droppedAt === null);
    return `There is no answer yet: the race stopped with ${grouped(left.length)} of ${countOf(view.cells)} still in it.`;
  }
  if (view.cells.every((cell) => cell.length === null)) return 'No game finished, so there is no answer.';
  if (view.cells.every((cell) => objectiveOf(cell) === null)) return noFigure(view, scale);
  return endsAlike(view) ?? (races.length === 1 ? ofRace(all, races[0]) : ofRaces(all, races));
}

export function raceWarnings({ view, races }: RacesView): string[] {
  const { n, precision } = view.experiment;
  const open = races.filter(({ ending }) => ending === 'n').length;
  if (open === 0) return [];
  const which = races.length === 1 ? 'The race' : `${grouped(open)} of ${plural(races.length, 'race')}`;
  const mend =
    precision === null ? 'or give --precision to say how small a gap does not matter' : 'or allow a wider --precision';
  return [`${which} reached ${plural(n, 'game')} each without an answer. Raise --n, ${mend}.`];
}
