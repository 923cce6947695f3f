import { basename, dirname, isAbsolute, resolve } from 'node:path';
import type { z } from 'zod';
import { InputError } from '../../engine/errors.js';
import { findName, foldName, unknownName } from '../../engine/names.js';
import { isObject } from '../../engine/plain-data.js';
import { readFlag } from '../../engine/rules.js';
import { quoted } from '../../engine/words.js';
import { isCodeFile } from '../../experiment/code-host.js';
import type { Experiment, Mix, Settings, StrategyInput } from '../../experiment/experiment.js';
import { settingFlags, settingList, strategyKeys } from '../../experiment/resolved.js';
import { lineupsIn } from '../../experiment/seats-input.js';
import { filesNamed, listItems, withFilesChanged } from '../../experiment/strategy-specs.js';
import { showcase } from '../../games/showcase.js';
import { FileDocument, type KeyReader, type Path } from './document.js';
import { fileSchema } from './schema.js';

const KEYS = settingList.map(({ key }) => key);

const readKey: KeyReader = (typed, parent) => {
  const inMix = strategyKeys.some((key) => key === parent[0]) && !parent.includes('mix');
  const known = parent.length === 0 ? KEYS : inMix ? ['name', 'mix'] : undefined;
  if (known === undefined) {
    const usersOwn = parent.at(-1) === 'mix' || (parent.length === 1 && parent[0] === 'variants');
    return { key: typed, same: usersOwn ? typed : foldName(typed) };
  }
  const key = parent.length === 0 && typed === '$schema' ? typed : findName(typed, known);
  if (key !== undefined) return { key, same: key };
  const meant = foldName(typed) === 'games' ? 'n' : settingFlags.find(({ name }) => name === foldName(typed))?.key;
  if (meant === undefined || inMix) return { complaint: unknownName('key', typed, known) };
  return { complaint: `Unknown key ${quoted(typed)}. Did you mean '${meant}'?` };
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

/** Every value in the file is text, so a name needs no converting. */
function check(document: FileDocument): Experiment & { game: string } {
  const example = `\`game: ${showcase.game}\``;
  const data = asObjects(document.data);
  if (!isObject(data) || Array.isArray(data))
    throw document.errorAt([], `An experiment is a map of keys, starting with ${example} or another game.`);
  for (const key of Object.keys(data)) if (data[key] === null) delete data[key];
  if (data.game === undefined) throw document.errorAt(['game'], `The experiment needs a game, such as ${example}.`);
  for (const { key, file } of settingList)
    if (file === 'switch' && typeof data[key] === 'string') data[key] = readFlag(data[key]) ?? data[key];
  const parsed = fileSchema.safeParse(data);
  if (parsed.success) return parsed.data as Experiment & { game: string };
  const { path, message } = deepest(parsed.error.issues[0]);
  const key = path.findLast((part) => typeof part === 'string');
  throw document.errorAt(path as Path, `${quoted(key)} ${document.has(path as Path) ? message : 'is missing here'}.`);
}

function strategiesIn(given: unknown, fromFile: (path: string) => string): StrategyInput[] {
  return [given].flat().map((item): StrategyInput => {
    if (isObject(item) && !Array.isArray(item)) return item as unknown as Mix;
    const items = listItems(String(item));
    if (filesNamed(items).length === 0) return String(item);
    return items.map((each) => withFilesChanged(each, fromFile)).join(',');
  });
}

export function readExperimentFile(path: string) {
  const document = new FileDocument(path, readKey);
  const given = check(document);
  const fromFile = (file: string) =>
    isAbsolute(file) ? file : `${resolve(dirname(path))}/${file.replaceAll('\\', '/')}`;
  // The document has the variants in the order of the file.
  const variants = (document.data as Map<string, Map<string, unknown> | null>).get('variants') ?? [];
  const experiment: Experiment = {
    ...given,
    name: given.name || basename(path).replace(/\.\w+$/, ''),
    game: isCodeFile(given.game) ? fromFile(given.game) : given.game,
    variants: new Map([...variants].map(([name, rules]) => [name, asObjects(rules ?? {}) as Settings])),
    typedLists: document.typedLists,
  };
  for (const key of strategyKeys) {
    if (!(key in given)) continue;
    if (key === 'seats') experiment.seats = lineupsIn(given.seats).map((lineup) => strategiesIn(lineup, fromFile));
    else experiment[key] = strategiesIn(given[key], fromFile);
  }
  return {
    experiment,
    /** Adds the file, line and column to an error about one of its keys, unless a flag has replaced that key. */
    locate(error: unknown, flags: Partial<Experiment>): unknown {
      if (!(error instanceof InputError) || error.where === undefined) return error;
      const [key, inner] = error.where;
      const flag: unknown = flags[key as keyof Experiment];
      const replaced = isObject(flag) && !Array.isArray(flag) ? String(inner) in flag : flag !== undefined;
      return replaced || !document.has([key]) ? error : document.errorAt(error.where, error.message);
    },
  };
}
