import type { Tried, TuneResult } from '../../analysis/tuning/results.js';
import { printRuleValue } from '../../engine/rules.js';
import { plural } from '../../engine/words.js';
import { toleranceOf } from '../../experiment/tuning/target.js';
import { type Chart, chart, tip, type View } from '../charts/chart.js';
import { dots } from '../charts/dots.js';
import { sentences } from '../html/measures.js';
import { settingsText } from '../words/labels.js';
import { gapTitle, gapWithRange, measuresIn, rangeText, type TunedMeasure } from './measures.js';
import { effectsNote, labelledCandidates, stepText } from './tables.js';
import { type Side, type Spot, targetPlot } from './target-plot.js';

/** Each view carries every rule set, so a page can hold only so many. */
const MOST_SPOTS_IN_ALL = 40_000;

interface Plotted extends Omit<Tried, 'games'>, Omit<Spot, 'x' | 'y'> {}

/** What the rule sets can be laid out along. */
interface Direction {
  side: Side;
  of(row: Plotted): number;
  /** The part around the target. */
  near?: [number, number];
}

/** A figure of the search, with no more digits than it deserves. */
export const roughText = ({ isRate, text }: TunedMeasure, value: number, games: number): string =>
  games === 0
    ? text({ value })
    : isRate
      ? `${(100 * value).toFixed(games < 5000 ? 0 : 1)}%`
      : String(Number(value.toPrecision(3)));

function plotted(result: TuneResult, measures: readonly TunedMeasure[]): Plotted[] {
  const answers = labelledCandidates(result).map(([label, { varied, changes, measures: figures }]): Plotted => {
    const lines = measures.map(({ name, title, withRange }) => `${title}: ${withRange(figures[name])}`);
    return {
      varied,
      measures: Object.fromEntries(measures.map(({ name }) => [name, figures[name].value])),
      label,
      look: changes.length === 0 && label === 'Now' ? 'ring' : 'dot',
      tip: tip(label === 'Now' ? 'The present rules' : `Rule set ${label}`, settingsText(varied), ...lines),
    };
  });
  const taken = new Set(answers.map(({ varied }) => settingsText(varied)));
  const others = result.tried
    .filter(({ varied }) => !taken.has(settingsText(varied)))
    .map(({ games, ...row }) => {
      const lines = measures.map((each) => `${each.title}: ${roughText(each, row.measures[each.name], games)}`);
      return {
        ...row,
        tip: tip(settingsText(row.varied), ...lines, games > 0 && `Roughly, from ${plural(games, 'game')}`),
      };
    });
  return [...answers, ...others];
}

function padded(values: readonly number[]): [number, number] {
  const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const room = (high - low) / 16 || Math.abs(low) / 10 || 0.05;
  return [low - room, high + room];
}

function alongMeasure({ name, title, isRate, target }: TunedMeasure, rows: readonly Plotted[]): Direction {
  const of = (row: Plotted) => row.measures[name];
  const ends = [target?.min, target?.max].filter((end) => typeof end === 'number');
  const side: Side = { title, format: isRate ? '%' : ',f', domain: padded([...rows.map(of), ...ends]) };
  if (target === undefined) return { side, of };
  const room = Math.max(ends[ends.length - 1] - ends[0], 2 * toleranceOf(name, ends[0]));
  const answers = rows.filter(({ look }) => look === 'dot').map(of);
  const [low, high] = padded([...ends.flatMap((end) => [end - room, end + room]), ...answers]);
  const wanted: Side['wanted'] = [target.min ?? (isRate ? 0 : -Infinity), target.max ?? (isRate ? 1 : Infinity)];
  return { side: { ...side, wanted }, of, near: [Math.max(low, side.domain[0]), Math.min(high, side.domain[1])] };
}

function alongRule(name: string, { experiment }: TuneResult, rows: readonly Plotted[]): Direction {
  if (rows.every(({ varied }) => typeof varied[name] === 'number')) {
    const of = (row: Plotted) => Number(row.varied[name]);
    return {
      side: { title: name, format: ',f', domain: padded(rows.map(of)), whole: rows.map(of).every(Number.isInteger) },
      of,
    };
  }
  const given = [experiment.vary[name]]
    .flat()
    .flatMap((value) => (typeof value === 'object' && 'step' in value ? [] : [value]));
  const words = [...new Set([...given, ...rows.map(({ varied }) => varied[name])].map(printRuleValue))];
  const of = (row: Plotted) => words.indexOf(printRuleValue(row.varied[name]));
  return { side: { title: name, format: ',f', domain: [-0.5, words.length - 0.5], words }, of };
}

function viewsOf(rows: readonly Plotted[], across: Direction, up: Direction, label: string): View[] {
  const spots = rows.map((row) => ({
    x: across.of(row),
    y: up.of(row),
    tip: row.tip,
    look: row.look,
    label: row.label,
  }));
  const [nearAcross, nearUp] = [across, up].map(({ side, near }) => ({ ...side, domain: near ?? side.domain }));
  const width = ({ domain }: Side) => domain[1] - domain[0];
  const magnifies = width(nearAcross) * width(nearUp) < (width(across.side) * width(up.side)) / 4;
  return [
    { label, spec: targetPlot(spots, across.side, up.side) },
    ...(magnifies ? [{ label: `${label}, near the target`, spec: targetPlot(spots, nearAcross, nearUp) }] : []),
  ];
}

function triedChart(result: TuneResult, measures: readonly TunedMeasure[]): Chart[] {
  const rows = plotted(result, measures);
  const ofMeasures = measures.map((measure) => alongMeasure(measure, rows));
  const ofRules = Object.keys(result.experiment.vary).map((name) => alongRule(name, result, rows));
  const views = [
    ...ofMeasures.flatMap((across, at) => ofMeasures.slice(at + 1).map((up) => [across, up])),
    ...ofMeasures.flatMap((up) => ofRules.map((across) => [across, up])),
  ]
    .slice(0, Math.max(1, Math.min(12, Math.floor(MOST_SPOTS_IN_ALL / 4 / rows.length))))
    .flatMap(([across, up]) => viewsOf(rows, across, up, `${up.side.title} / ${across.side.title}`));
  const targets = measures.filter(({ target }) => target).map((each) => `${each.noun} ${rangeText(each)}`);
  const caption = sentences(
    targets.length > 0 && `The shaded box is the target: ${targets.join('; ')}.`,
    targets.length > 1 && 'In some views, a dot in the box can still miss a target that is on neither axis.',
    `Numbered dots are the rule sets of the table${rows.some(({ look }) => look === 'ring') ? ', and the ring is the present rules' : ''}.`,
    result.experiment.exact
      ? 'Small dots are the others.'
      : `Small dots are the others. Most of them played few games, so one may ${targets.length > 0 ? 'lie in the box' : 'look best'} by luck.`,
  );
  return chart('Every rule set that was tried', caption, views, true);
}

function effectCharts(result: TuneResult, measures: readonly TunedMeasure[]): Chart[] {
  return measures.flatMap((measure) => {
    const rows = result.effects.map((effect) => {
      const change = effect.measures[measure.name];
      const [value, low, high] = [change.value, change.low, change.high].map((each) => each * measure.gapFactor);
      const label = stepText(effect);
      const bounds = low === high ? { low: null, high: null } : { low, high };
      return {
        label,
        value,
        ...bounds,
        text: measure.gap(change),
        tip: tip(label, gapWithRange(measure, change) + measure.gapUnit),
      };
    });
    const caption = sentences(
      `What one step of each rule, away from rule set 1, adds to the ${measure.noun}.`,
      effectsNote(result),
    );
    const spec = dots(
      rows,
      'Step',
      { title: `Change in ${gapTitle(measure).replace(/^./, (first) => first.toLowerCase())}`, format: '+f' },
      { value: 0, label: 'rule set 1' },
    );
    return chart(`Which rules move the ${measure.noun}`, caption, spec);
  });
}

export function tuneCharts(result: TuneResult): Chart[] {
  const measures = measuresIn(result);
  return result.candidates.length === 0 ? [] : [...triedChart(result, measures), ...effectCharts(result, measures)];
}
