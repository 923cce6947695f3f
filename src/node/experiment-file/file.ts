import { basename, dirname, isAbsolute, resolve } from 'node:path';
import type { z } from 'zod';
import { InputError } from '../../engine/errors.js';
import { findName, foldName, unknownName } from '../../engine/names.js';
import { isObject } from '../../engine/plain-data.js';
import { readFlag } from '../../engine/rules.js';
import { quoted } from '../../engine/words.js';
import { isCodeFile } from '../../experiment/code-host.js';
import type { Experiment, Mix, StrategyInput } from '../../experiment/experiment.js';
import { listItems, splitParameters } from '../../experiment/strategy-specs.js';
import { FileDocument, type KeyReader, type Path } from './document.js';
import { fileSchema } from './schema.js';

type Parsed = z.infer<typeof fileSchema>;

const KEYS = Object.keys(fileSchema.shape).filter((key) => key !== '$schema');

const readKey: KeyReader = (typed, parent) => {
  const inMix = ['strategies', 'opponents'].includes(String(parent[0])) && !parent.includes('mix');
  const known = parent.length === 0 ? KEYS : inMix ? ['name', 'mix'] : undefined;
  if (known === undefined) {
    const usersOwn = parent.at(-1) === 'mix' || (parent.length === 1 && parent[0] === 'variants');
    return { key: typed, same: usersOwn ? typed : foldName(typed) };
  }
  const key = parent.length === 0 && typed === '$schema' ? typed : findName(typed, known);
  if (key !== undefined) return { key, same: key };
  const plural = { strategy: 'strategies', opponent: 'opponents', games: 'n', set: 'rules' }[foldName(typed)];
  const complaint =
    typeof plural === 'string' && !inMix
      ? `Unknown key ${quoted(typed)}. Did you mean '${plural}'?`
      : unknownName('key', typed, known);
  return { complaint };
};

function asObjects(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asObjects);
  return value instanceof Map ? Object.fromEntries([...value].map(([key, inner]) => [key, asObjects(inner)])) : value;
}

/** Of a union's complaints, the one that got furthest is about what the user meant to write. */
function deepest(issue: z.core.$ZodIssue): { path: PropertyKey[]; message: string } {
  const inner = issue.code === 'invalid_union' ? issue.errors.flat().map(deepest) : [];
  const [best] = inner.filter(({ path }) => path.length > 0).sort((a, b) => b.path.length - a.path.length);
  return best === undefined ? issue : { path: [...issue.path, ...best.path], message: best.message };
}

function check(document: FileDocument): Parsed {
  const data = asObjects(document.data);
  if (!isObject(data) || Array.isArray(data))
    throw document.errorAt([], 'An experiment is a map of keys, starting with `game: battle` or another game.');
  for (const key of Object.keys(data)) if (data[key] === null) delete data[key];
  if (data.game === undefined) throw document.errorAt(['game'], 'The experiment needs a game, such as `game: battle`.');
  for (const key of ['roundRobin', 'swapSeats'])
    if (typeof data[key] === 'string') data[key] = readFlag(data[key]) ?? data[key];
  const parsed = fileSchema.safeParse(data);
  if (parsed.success) return parsed.data;
  const { path, message } = deepest(parsed.error.issues[0]);
  const key = path.findLast((part) => typeof part === 'string');
  throw document.errorAt(path as Path, `${quoted(key)} ${document.has(path as Path) ? message : 'is missing here'}.`);
}

function strategiesIn(given: Parsed['strategies'], fromFile: (path: string) => string): StrategyInput[] | undefined {
  if (given === undefined) return undefined;
  const list = Array.isArray(given) ? given : [given];
  return list.map((item): StrategyInput => {
    if (isObject(item) && !Array.isArray(item)) return item as Mix;
    const items = listItems(String(item));
    if (!items.some((each) => isCodeFile(splitParameters(each)[0]))) return String(item);
    return items.map((each) => (isCodeFile(splitParameters(each)[0]) ? fromFile(each) : each)).join(',');
  });
}

export interface ExperimentFile {
  experiment: Experiment;
  /** Adds the file, line and column to an error about one of its keys, unless a flag has replaced that key. */
  locate(error: unknown, flags: Partial<Experiment>): unknown;
}

export function readExperimentFile(path: string): ExperimentFile {
  const document = new FileDocument(path, readKey);
  const {
    $schema: _schema,
    name,
    description,
    preset,
    game,
    variants,
    strategies,
    opponents,
    ...rest
  } = check(document);
  const fromFile = (file: string) =>
    isAbsolute(file) ? file : `${resolve(dirname(path))}/${file.replaceAll('\\', '/')}`;
  const order = (document.data as Map<string, Map<string, unknown> | null>).get('variants')?.keys() ?? [];
  const experiment: Experiment = {
    ...rest,
    name: String(name || basename(path).replace(/\.\w+$/, '')),
    description: description?.toString(),
    preset: preset?.toString(),
    game: isCodeFile(game) ? fromFile(game) : game,
    variants: new Map([...order].map((variant) => [variant, variants?.[variant] ?? {}])),
    strategies: strategiesIn(strategies, fromFile),
    opponents: strategiesIn(opponents, fromFile),
    typedLists: document.typedLists,
  };
  return {
    experiment,
    locate(error, flags) {
      if (!(error instanceof InputError) || error.where === undefined) return error;
      const [key, inner] = error.where;
      const flag: unknown = flags[key as keyof Experiment];
      const replaced = isObject(flag) && !Array.isArray(flag) ? String(inner) in flag : flag !== undefined;
      return replaced || !document.has([key]) ? error : document.errorAt(error.where, error.message);
    },
  };
}
