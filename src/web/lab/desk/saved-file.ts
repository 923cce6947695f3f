/** The files of a run folder, and the experiment file that makes that folder at the command line. */
import { Document } from 'yaml';
import type { AnyRecord } from '../../../analysis/provenance.js';
import { isSampled, type Result } from '../../../analysis/results.js';
import { isObject } from '../../../engine/plain-data.js';
import { listed } from '../../../engine/words.js';
import { filesOf } from '../../../report/files.js';
import { commandList } from '../../../report/html/repeat-section.js';
import { EXPERIMENT_FILE } from '../../../report/lab/content.js';
import { commandFor } from '../../../report/shell.js';
import type { Given, Opening } from '../protocol.js';
import type { LabJob } from './desk.js';

/** Numbers without quotes, and no keys that hold nothing. */
function tidied(value: unknown): unknown {
  if (typeof value === 'string') return String(Number(value)) === value ? Number(value) : value;
  if (Array.isArray(value)) return value.map(tidied);
  if (!isObject(value)) return value;
  return new Map(
    (value instanceof Map ? [...value] : Object.entries(value)).map(([key, inner]) => [key, tidied(inner)]),
  );
}

const isEmpty = (value: unknown): boolean =>
  value === undefined || (isObject(value) && !(value instanceof Map) && Object.keys(value).length === 0);

function experimentText({ experiment: { game, ...typed } }: LabJob, result: Result, comment: string): string {
  const { name, n, seed } = result.experiment;
  const sampling = { n: result.kind === 'run' ? n : undefined, seed: isSampled(result.kind) ? seed : undefined };
  const keys = Object.entries({ name, game, ...typed, ...sampling }).filter(([, value]) => !isEmpty(value));
  const document = new Document(tidied(Object.fromEntries(keys)), { aliasDuplicateObjects: false });
  document.commentBefore = ` ${comment}`;
  return document.toString();
}

export function savedFile({ version }: Opening, job: LabJob, result: Result, { name, assets }: Given<'file'>): string {
  const { game, strategies, cells, warnings } = job.plan;
  const used = job.sources.bundles.filter(({ id }) => id === game || strategies.some(({ source }) => source === id));
  const record: AnyRecord = {
    ...result,
    id: '',
    versions: { dicesim: version, node: '' },
    timing: { seconds: 0, workers: 1 },
    base: null,
    files: used.map(({ id, inputs: [own, ...imports] }) => ({ id, ...own, imports })),
    plan: { game, strategies, lineups: cells.map(({ lineup }) => lineup), prepared: {}, warnings },
    gameRowBytes: null,
  };
  const command = (...words: (string | number)[]) => commandFor('posix', words);
  const again = command(result.kind, EXPERIMENT_FILE);
  const needs = listed([...new Set(used.flatMap(({ inputs }) => inputs.map(({ path }) => path)))]);
  const beside = needs && ` It needs ${needs} beside it.`;
  const where = `This report was saved from a lab page, which also saves ${EXPERIMENT_FILE}.${beside} In its folder, with dicesim installed:`;
  const repeat = commandList(where, [['Work it all out again', again]]);
  const page = { styles: assets.reportStyles, script: assets.reportScript, chartLibraries: () => [assets.charts] };
  if (name === EXPERIMENT_FILE)
    return experimentText(job, result, `For the same figures: ${again}${needs && `, with ${needs} beside it`}`);
  const file = filesOf(record, { ...page, command, repeat }).find((each) => each.name === name);
  return [...(file?.pieces() ?? [])].join('');
}
