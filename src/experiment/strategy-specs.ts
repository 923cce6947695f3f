import { InputError } from '../engine/errors.js';
import type { Game } from '../engine/game.js';
import { findName, foldName, nearestName, unknownName } from '../engine/names.js';
import { printRuleValue, type Rules, type RuleValues, readNumber, readRules, withDefaults } from '../engine/rules.js';
import type { RuleSet } from '../engine/ruleset.js';
import { listed, printable, quoted } from '../engine/words.js';
import { type CatalogueEntry, isSolved, recordedName, strategiesOf } from '../strategies/catalogue.js';
import { search } from '../strategies/search.js';
import { everyAction, findAction, openingAction, requireAction } from './actions.js';
import { readProportion } from './amounts.js';
import { isCodeFile } from './code-host.js';
import type { Mix, StrategyInput, StrategySpec } from './experiment.js';
import type { SeatsInput } from './seats-input.js';
import type { Sources } from './sources.js';
import { splitList } from './sweep.js';

const EVERY = 'every';

/** `hold:at=20` is the name `hold` and the parameters `at=20`. A Windows drive's colon is part of the name. */
export function splitParameters(text: string): [string, string | undefined] {
  const [, name, parameters] = /^(.*?)(?::\s*([\p{L}\d_ -]+=.*))?$/su.exec(text.trim()) ?? [];
  return [name.trim(), parameters];
}

function parameterValues(text: string | undefined): Record<string, string> {
  const pairs = text?.split(/[,:](?=[^,:=\]]*=)(?![^{]*\})/).map((pair) => pair.split(/=(.*)/s)) ?? [];
  return Object.fromEntries(pairs.map(([name, value]) => [name.trim(), value]));
}

/** Whether a strategy was asked for with this parameter given, or under another name, which stands for all of them. */
export function fixesParameter({ label, name }: StrategySpec, parameter: string): boolean {
  const [called, parameters] = splitParameters(label);
  return (name !== undefined && called !== name) || parameter in parameterValues(parameters);
}

/** One strategy as it was typed, with `change` applied to the files that it names: its own, or its rollouts'. */
export function withFilesChanged(item: string, change: (file: string) => string): string {
  const [name, parameters] = splitParameters(item);
  if (isCodeFile(name)) return item.replace(name, () => change(name));
  const rollouts = parameterValues(parameters).rollouts?.trim() ?? '';
  return isCodeFile(rollouts) ? item.replace(rollouts, () => change(rollouts)) : item;
}

/** The files that some strategies name, however they are listed. */
export function filesNamed(inputs: SeatsInput): string[] {
  const texts = [inputs].flat(2).filter((input) => typeof input === 'string');
  const files: string[] = [];
  for (const item of texts.flatMap(listItems)) withFilesChanged(item, (file) => files[files.push(file) - 1]);
  return files;
}

/** The parameters that some strategies are given a list for, each with that list as it was typed. */
export function parameterLists(inputs: SeatsInput): [string, string][] {
  const items = [inputs]
    .flat(2)
    .filter((input) => typeof input === 'string')
    .flatMap(listItems);
  const given = items.flatMap((item) => Object.entries(parameterValues(splitParameters(item)[1])));
  return given.filter(([, text]) => text?.includes(','));
}

/** Splits at commas, except between parameters, within brackets and within the path of a single file. */
export function listItems(text: string): string[] {
  const items: string[] = [];
  for (const part of splitList(text)) {
    const last = items.at(-1);
    const inPath =
      last !== undefined && /^(\.{0,2}|\w:)[\\/]/.test(last.trim()) && !isCodeFile(splitParameters(last)[0]);
    const continues = inPath || (last?.includes('=') && /^[^:]*=/.test(part));
    items.push(continues ? `${items.pop()},${part}` : part);
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

/** Turns what users write for a strategy into specs, for one game. */
export class StrategyReader {
  readonly catalogue: Record<string, CatalogueEntry>;
  private readonly objectIds = new Map<unknown, string>();

  constructor(
    private readonly game: Game,
    private readonly sources: Sources,
    /** By the path as it was written. */
    private readonly fileIds: ReadonlyMap<string, string>,
  ) {
    this.catalogue = strategiesOf(game);
  }

  read(input: StrategyInput, ruleSet: RuleSet): StrategySpec[] {
    if (typeof input === 'string') return this.readText(input.trim(), ruleSet);
    if (typeof input === 'object' && input !== null && 'mix' in input) return [readMix(input, ruleSet)];
    const id = this.objectIds.get(input) ?? this.sources.addObject(input);
    this.objectIds.set(input, id);
    return [this.withParameters({ label: '', source: id }, {})];
  }

  declaredParameters({ name, source }: StrategySpec): Rules {
    const entry = source === undefined ? this.catalogue[name ?? ''] : this.sources.strategy(source);
    return (typeof entry === 'object' && 'params' in entry && entry.params) || {};
  }

  /** The same strategy with these parameters changed. Its label names every parameter that differs from the default or was given. */
  withParameters(spec: StrategySpec, given: Readonly<Record<string, unknown>>): StrategySpec {
    const isSearch = spec.source === undefined && this.catalogue[spec.name ?? ''] === search;
    return isSearch ? this.searchWith(spec, given) : this.labelled(spec, given);
  }

  /** In `search:rollouts=hold:at=25`, the parameters that are not the search's own belong to its rollouts. */
  private searchWith(spec: StrategySpec, given: Readonly<Record<string, unknown>>): StrategySpec {
    const nameOf = (typed: string) => findName(typed, Object.keys(search.params));
    const entries = Object.entries(given);
    const named = entries.findIndex(([typed]) => nameOf(typed) === 'rollouts');
    const passed = entries.filter(
      ([typed], at) =>
        named >= 0 && at > named && (nameOf(typed) ?? nearestName(typed, Object.keys(search.params))) === undefined,
    );
    if (passed.length > 0) entries[named][1] += `:${passed.map((pair) => pair.join('=')).join(',')}`;
    const rollouts =
      named < 0 ? (spec.rollouts ?? this.readRollouts('random')) : this.readRollouts(String(entries[named][1]));
    // A file goes by its strategy's name, as it does in any label.
    if (named >= 0) entries[named][1] = rollouts.label;
    return { ...this.labelled(spec, Object.fromEntries(entries.filter((entry) => !passed.includes(entry)))), rollouts };
  }

  readRollouts(text: string): StrategySpec {
    const [typed] = splitParameters(text);
    const usable = Object.keys(this.catalogue).filter(
      (name) => this.catalogue[name] !== search && !isSolved(this.catalogue[name]),
    );
    const spec =
      foldName(typed) === 'search' && !usable.includes('search')
        ? { label: typed, name: 'search' }
        : this.readNamed(text);
    if (spec === undefined) throw new InputError(unknownName('strategy for rollouts', typed, usable));
    const entry = spec.source === undefined ? this.catalogue[spec.name ?? ''] : undefined;
    if (entry !== search && !isSolved(entry)) return spec;
    const cause = entry === search ? 'that would never end' : 'it needs the solver, and no search would improve on it';
    throw new InputError(
      `${quoted(typed)} cannot be the rollouts of search: ${cause}. Choose ${listed(usable, 'or', 8)}.`,
    );
  }

  private labelled(spec: StrategySpec, given: Readonly<Record<string, unknown>>): StrategySpec {
    const { name, source } = spec;
    const declared = this.declaredParameters(spec);
    const changed = readRules(declared, given, 'parameter');
    const params: RuleValues = withDefaults(declared, { ...spec.params, ...changed });
    const base = source === undefined ? name : this.sources.strategy(source).name || this.sources.fallbackName(source);
    const shown = Object.entries(params)
      .filter(([key, value]) => key in changed || printRuleValue(value) !== printRuleValue(declared[key].default))
      .map(([key, value]) => `${key}=${printRuleValue(value)}`);
    const label = printable(shown.length > 0 ? `${base}:${shown.join(',')}` : String(base));
    return { ...spec, label, ...(Object.keys(params).length > 0 && { params }) };
  }

  private readText(text: string, ruleSet: RuleSet): StrategySpec[] {
    const items = listItems(text);
    const named = items.length === 1 ? this.readNamed(items[0]) : undefined;
    if (named !== undefined) return [named];
    if (foldName(text) === EVERY) return everyAction(ruleSet).map(alwaysSpec);
    const isList = items.length > 1 && items.some((item) => this.isNamed(item));
    const parsed = (isList ? openingAction : findAction)(text, ruleSet);
    if (parsed !== undefined && 'action' in parsed) return [alwaysSpec(ruleSet.print(parsed.action))];
    // Bare numbers are one mistyped action, not a list of several.
    if (items.length > 1 && (parsed === undefined || !items.every((item) => /^-?\d+$/.test(item)))) {
      return items.flatMap((item) => this.readText(item, ruleSet));
    }
    if (parsed !== undefined) throw new InputError(`Cannot play ${quoted(text)}. ${parsed.refusal}`);
    // Brackets keep an action's commas from parting a list.
    if (/^\[.+\]$/s.test(text)) return this.readText(text.slice(1, -1), ruleSet);
    const unknown = unknownName('strategy', splitParameters(text)[0], [...Object.keys(this.catalogue), EVERY]);
    const thousands = /^\d{3}(?!\d)/.test(text) ? ' A comma starts a new strategy, so write 1000, not 1,000.' : '';
    throw new InputError(unknown + thousands);
  }

  private isNamed(item: string): boolean {
    const [typed] = splitParameters(item);
    return this.fileIds.has(typed) || findName(typed, Object.keys(this.catalogue)) !== undefined;
  }

  private readNamed(text: string, aliases: readonly string[] = []): StrategySpec | undefined {
    const [typed, parameters] = splitParameters(text);
    const given = parameterValues(parameters);
    const source = this.fileIds.get(typed);
    if (source !== undefined) return this.withParameters({ label: '', source }, given);
    const name = findName(typed, Object.keys(this.catalogue));
    if (name === undefined || aliases.includes(name)) return undefined;
    const entry = this.catalogue[name];
    if (typeof entry !== 'string')
      return { ...this.withParameters({ label: '', name }, given), name: recordedName(this.game, name) };
    const target = this.readNamed(entry, [...aliases, name]) ?? alwaysSpec(entry);
    return parameters === undefined ? { ...target, label: name } : this.withParameters(target, given);
  }
}

const alwaysSpec = (action: string): StrategySpec => ({ label: printable(action), mix: [[action, 1]] });

function readWeight(action: string, given: unknown): number {
  const [top, bottom = '1', ...more] = String(given).split('/');
  const weight = (readProportion(top) ?? NaN) / (readNumber(bottom) ?? NaN);
  if (weight >= 0 && weight < Infinity && more.length === 0) return weight;
  throw new InputError(
    `The weight of ${quoted(action)} must be 0 or more, such as 3, 0.25, 25% or 1/4; got ${quoted(given)}.`,
  );
}

function readMix({ name, mix }: Mix, ruleSet: RuleSet): StrategySpec {
  const label = printable(String(name ?? '')).trim();
  if (label === '') throw new InputError('A mix needs a name.');
  const entries = Object.entries(mix).map(([text, weight]): [string, number] => [
    ruleSet.print(requireAction(text, ruleSet)),
    readWeight(text, weight),
  ]);
  if (!entries.some(([, weight]) => weight > 0))
    throw new InputError(`The mix ${quoted(label)} needs a weight above 0.`);
  return { label, mix: entries };
}
