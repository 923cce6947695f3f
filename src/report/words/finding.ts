/** The one sentence that answers an experiment's question, for sampled and for exact results. */

import { type CellView, type Figure, objectiveOf, objectiveValue } from '../../analysis/cell-view.js';
import { areLevel, groupBy } from '../../analysis/compare/groups.js';
import { tablesDiffer } from '../../analysis/compare/seats.js';
import type { Group } from '../../analysis/results.js';
import { signOf } from '../../engine/objective.js';
import { capitalised, grouped, listed, plural } from '../../engine/words.js';
import type { ResolvedExperiment } from '../../experiment/experiment.js';
import { hasDraws, hasRate, type ResultView } from '../view.js';
import {
  aimedCell,
  aimedGroup,
  endsAlike,
  gapClause,
  gapText,
  noFigure,
  spaced,
  tiedText,
  whyUndecided,
} from './aimed-finding.js';
import { ofBans } from './ban-finding.js';
import { basisOf } from './basis.js';
import { level, percent, percentRange, percentWithRange, widthOf } from './figures.js';
import { companyOf, groupSetting, labelInGroup, relationIn, rulesLabel, subjectOf } from './labels.js';
import { ofRoundRobins } from './lineups.js';
import type { Scale } from './scale.js';
import { scaleOf } from './scale.js';
import { fairestClause, ofTables } from './seat-finding.js';
import { countOf } from './settings.js';
import { withoutUnfinished } from './unfinished.js';

const ranked = (cell: CellView): Figure => objectiveOf(cell) ?? { value: 0 };

/** Users' own names keep their case, even at the start of a sentence. */
const opening = (sentence: string): string =>
  sentence.replace(/^(the player|the team|seat 1|player 1)/, (words) => words[0].toUpperCase() + words.slice(1));

function ofOneCell(cell: CellView, { swapSeats, confidence }: ResolvedExperiment): string {
  const [win, { open }] = [cell.rate('win'), cell.outcomes];
  if (win === null) return 'No games were played.';
  const subject = subjectOf(cell, swapSeats);
  const against = spaced(companyOf(cell));
  const share = hasDraws([cell]) ? `, or a share of ${percent(cell.playerShares[0])} counting draws` : '';
  const basis = basisOf(cell);
  if (open === cell.games) return `No game finished, of ${grouped(open)} played, so there is no win rate to give.`;
  if (!hasRate(cell)) return `${capitalised(basis.allOpen)}, so there is no win rate to give.`;
  const title = basis.interval(level(confidence));
  const interval = title ? ` (${title} ${percentRange(win)})` : '';
  return `${subject} wins ${percent(win)} of games${against}${interval}${share}${open > 0 ? `; ${basis.someOpen(open)}` : ''}.`;
}

function ofGroup(view: ResultView, group: Group): string {
  const { differsIn, ranking, tiedWithLeader } = group;
  const { cells, experiment } = view;
  const label = (number: number) => labelInGroup(cells[number - 1], differsIn);
  const leader = cells[ranking[0] - 1];
  const setting = spaced(groupSetting(leader, differsIn));
  const [tied, why] = [tiedText(view, group), whyUndecided(view)];
  if (differsIn === 'strategy' || differsIn === 'line-up') {
    const lead = `${hasDraws(cells) ? 'with a share of' : 'winning'} ${percentWithRange(ranked(leader))}`;
    if (tiedWithLeader.length > 0) return `${label(ranking[0])} leads${setting}, ${lead}, but ${tied}${why}.`;
    return `${label(ranking[0])} is best${setting}, ${lead}, ahead of ${label(ranking[1])} by ${gapText(view, ranking[0], ranking[1])}.`;
  }
  const subject = subjectOf(leader, experiment.swapSeats);
  const where = (number: number) => `${differsIn === 'rules' ? 'with' : relationIn(leader)} ${label(number)}`;
  const at = (number: number) => `${percent(ranked(cells[number - 1]))} ${where(number)}`;
  const last = ranking[ranking.length - 1];
  const verb = hasDraws(cells) ? 'takes a share' : 'wins';
  const members = ranking.toSorted((a, b) => a - b).map((number) => cells[number - 1]);
  const fairest = differsIn === 'rules' ? fairestClause(members, experiment.confidence) : '';
  if (tiedWithLeader.length === ranking.length - 1) {
    if (areLevel(objectiveValue(leader), objectiveValue(cells[last - 1])) && widthOf(ranked(leader)) === 0)
      return `${subject} ${hasDraws(cells) ? 'takes a share of' : 'wins'} ${percent(ranked(leader))}${setting} ${differsIn === 'rules' ? 'under' : relationIn(leader)} each of the ${countOf(members)}${fairest}.`;
    return `${subject} ${verb} from ${at(last)} to ${at(ranking[0])}${setting}, and no difference between them is clear${why}${fairest}.`;
  }
  const doubt = tiedWithLeader.length > 0 ? ` (which ${tied})` : '';
  const range = `${subject}${setting} ${verb} from ${at(last)} up to ${at(ranking[0])}${doubt}${gapClause(view, ranking[0], last)}`;
  return `${range}${fairest}.`;
}

/** Among many settings, which strategy does best on average. It describes the cells, and is not a tested claim. */
function bestOnAverage({ cells, groups }: ResultView, scale: Scale): string {
  const everywhere = groupBy(cells, (cell) => cell.strategies[0]).filter((own) => own.length === groups.length);
  if (groups.length < 5 || everywhere.length * groups.length !== cells.length) return '';
  if (cells.some((cell) => objectiveOf(cell) === null)) return '';
  const mean = (own: CellView[]) => own.reduce((sum, cell) => sum + objectiveValue(cell), 0) / own.length;
  const best = everywhere.reduce((a, b) => (signOf(scale) * (mean(b) - mean(a)) > 0 ? b : a));
  const about = scale.isRate ? `${Math.round(100 * mean(best))}%` : Number(mean(best).toPrecision(3));
  const what = scale.usual ? 'mean share' : `${scale.noun} over them all`;
  return `; ${best[0].strategies[0]} has the ${scale.best} ${what}, about ${about}`;
}

function ofGroups(view: ResultView): string {
  const { cells, groups } = view;
  const scale = scaleOf(view);
  const [{ differsIn }] = groups;
  const label = (group: Group) => labelInGroup(cells[group.ranking[0] - 1], differsIn);
  const clear = groups.filter((group) => group.tiedWithLeader.length === 0);
  const leaders = groupBy(clear, label).sort((a, b) => b.length - a.length);
  const most = `the ${scale.best} ${scale.usual ? 'share' : scale.noun}`;
  const best = differsIn !== 'strategy' ? `gives ${most}` : scale.usual ? 'is best' : `has ${most}`;
  const overall = differsIn === 'strategy' ? bestOnAverage(view, scale) : '';
  if (leaders.length === 0)
    return `In none of the ${grouped(groups.length)} settings is one ${basisOf(view).clearly}ahead of all the others${overall}.`;
  if (leaders[0].length === groups.length) {
    const shares = groups.map((group) => ranked(cells[group.ranking[0] - 1])).sort((a, b) => a.value - b.value);
    const all = groups.length === 2 ? 'both' : `all ${grouped(groups.length)}`;
    return `${label(groups[0])} ${best} in ${all} settings, with ${scale.text(shares[0])} to ${scale.text(shares[shares.length - 1])}.`;
  }
  const where = (led: Group[]) =>
    led.length === 1 ? groupSetting(cells[led[0].ranking[0] - 1], differsIn) : `in ${plural(led.length, 'setting')}`;
  const parts = leaders.map((led) => `${label(led[0])} ${best} ${where(led)}`);
  const open = groups.length - clear.length;
  return `It depends on the setting: ${listed(parts, 'and', 4)}${open > 0 ? `; in ${grouped(open)} of ${grouped(groups.length)} there is no ${basisOf(view).clear || 'single '}leader` : ''}${overall}.`;
}

/** A lone cell that is left still needs its rules named. */
function ofRest(view: ResultView): string {
  const rules = view.cells.length === 1 ? rulesLabel(view.cells[0]) : '';
  const finding = findingOf(view);
  if (rules === '') return finding;
  return `With ${rules}, ${finding.replace(/^(The|Seat|Player|Every) /, (word) => word.toLowerCase())}`;
}

export function findingOf(view: ResultView): string {
  const { cells, groups, roundRobins, experiment } = view;
  const unplayed = cells.filter((cell) => cell.games === 0).length;
  if (unplayed > 0 && cells.length > 1) {
    return `There is no answer yet: the run stopped with ${grouped(unplayed)} of ${countOf(cells)} not begun.`;
  }
  if (cells.length > 1 && !cells.some(hasRate)) return `${capitalised(basisOf(view).allOpen)}, so there is no answer.`;
  if (roundRobins.length > 0) return ofRoundRobins(view);
  const [scale, alike] = [scaleOf(view), endsAlike(view)];
  if (alike !== undefined) return alike;
  if (cells[0].games !== 0 && cells.every((cell) => objectiveOf(cell) === null)) return noFigure(view, scale);
  const banned = ofBans(view);
  if (banned !== '') return banned;
  const { judged, aside } = withoutUnfinished(view);
  if (aside !== '') return [judged.cells.length > 0 && ofRest(judged), aside].filter(Boolean).join(' ');
  if (scale.ofWins && groups.every(({ differsIn }) => differsIn === 'rules') && tablesDiffer(cells))
    return opening(ofTables(cells, experiment));
  if (groups.length > 1) return ofGroups(view);
  if (!scale.usual && cells[0].games !== 0)
    return opening(groups.length === 1 ? aimedGroup(view, groups[0]) : aimedCell(view));
  return opening(groups.length === 1 ? ofGroup(view, groups[0]) : ofOneCell(cells[0], experiment));
}
