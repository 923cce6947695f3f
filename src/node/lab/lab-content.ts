/** What goes into a lab page: one game with its experiment, or all the games that come with dicesim. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Job } from '../../analysis/job.js';
import { InputError } from '../../engine/errors.js';
import { printable } from '../../engine/words.js';
import type { Experiment } from '../../experiment/experiment.js';
import { LAB_QUESTIONS, type LabQuestion, NO_SETTINGS } from '../../experiment/lab-settings.js';
import { Sources } from '../../experiment/sources.js';
import type { LabContent, LabGame } from '../../report/lab/content.js';
import { builtInGames } from '../../strategies/catalogue.js';
import { readExperimentFile } from '../experiment-file/file.js';
import { nodeHost } from '../host.js';
import { isBuiltIn, isGameName, openJob } from '../open-job.js';
import type { CommandOptions } from '../options.js';
import { packageFile, VERSION } from '../package.js';
import { runFolderAt } from '../record/read.js';
import { openRecordedRun } from '../record/recorded-code.js';
import { builtInFiles } from './assets.js';
import { Gathering } from './gather.js';
import { startOf } from './start.js';

/** Someone who is editing should hear of an endless loop sooner than a run does. */
const STEP_TIMEOUT = 5;

/** `strategyPaths` are files beside those that the sources hold. */
async function codeOf(id: string, sources: Sources, strategyPaths: readonly string[] = []) {
  const own = sources.bundle(id);
  const gathering = new Gathering(own ? [] : builtInFiles(id));
  const names = new Map<string, string>();
  for (const bundle of sources.bundles) names.set(bundle.id, await gathering.add(bundle.path));
  const strategyFiles = [...names].flatMap(([other, name]) => (other === id ? [] : [name]));
  for (const path of strategyPaths) strategyFiles.push(await gathering.add(path));
  const { name, title = name } = sources.game(id);
  const entry = names.get(id) ?? gathering.files[0].name;
  const game = { id: printable(name), title: printable(title), entry, files: gathering.files, strategyFiles };
  return { names, game: { ...game, ...(own === undefined && { builtIn: id }) } };
}

async function open(what: string, flags: Partial<Experiment>, options: CommandOptions): Promise<[Job, LabQuestion]> {
  if (isBuiltIn(what) || runFolderAt(what) === undefined) {
    const isFile = !isGameName(what) && statSync(what, { throwIfNoEntry: false })?.isFile();
    const tuning = [flags, isFile ? readExperimentFile(what).experiment : {}].some(
      (given) => 'vary' in given && given.vary,
    );
    return [await openJob(what, { ...flags, tuning }, options), tuning ? 'tune' : 'run'];
  }
  if (Object.values(flags).some((value) => value !== undefined))
    throw new InputError('A run folder fixes the first settings. Leave those flags out, and change them in the page.');
  const { job, record } = await openRecordedRun(what, options);
  const responds = record.kind === 'solve' && job.plan.strategies.some(({ name }) => name === 'best-response');
  return [job, responds ? 'respond' : (LAB_QUESTIONS.find((question) => question === record.kind) ?? 'run')];
}

async function oneGame(what: string, flags: Partial<Experiment>, options: CommandOptions): Promise<LabGame> {
  const [job, question] = await open(what, flags, options);
  const { names, game } = await codeOf(job.plan.game, job.sources);
  return { ...game, ...(await startOf(job, question, names)) };
}

async function shippedGames({ seed, n, ...flags }: Partial<Experiment>, options: CommandOptions): Promise<LabGame[]> {
  if (Object.values(flags).some((value) => value !== undefined))
    throw new InputError('Rules and strategies belong to one game. Name it, or leave those flags out.');
  const [first] = Object.keys(builtInGames);
  const { experiment } = (await openJob(first, { seed, n }, options)).plan;
  const start = {
    ...NO_SETTINGS,
    more: { seed: experiment.seed, ...(n !== undefined && { n: String(experiment.n) }) },
  };

  const shipped = (path: string) => fileURLToPath(packageFile(path));
  const examples = readdirSync(packageFile('examples'))
    .sort()
    .map((name) => shipped(`examples/${name}`));
  const exporting = (call: string) =>
    examples.filter((path) => readFileSync(path, 'utf8').includes(`export default ${call}`));
  const listed = async (group: string, what: string): Promise<LabGame> => {
    const sources = new Sources(nodeHost(options));
    const id = isBuiltIn(what) ? what : await sources.addFile(what);
    const { game } = await codeOf(id, sources, exporting(`defineStrategy(${id},`));
    return { ...game, group, mixes: [], start };
  };
  return Promise.all([
    ...Object.keys(builtInGames).map((name) => listed('Built in', name)),
    ...exporting('defineGame(').map((path) => listed('Examples', path)),
    listed('Your own', shipped('templates/game.ts')).then((game) => ({ ...game, title: 'A new game' })),
  ]);
}

export async function labContent(
  what: string | undefined,
  flags: Partial<Experiment>,
  options: CommandOptions,
): Promise<LabContent> {
  const games = what === undefined ? await shippedGames(flags, options) : [await oneGame(what, flags, options)];
  return { version: VERSION, games, stepTimeout: options.stepTimeout ?? STEP_TIMEOUT, maxStates: options.maxStates };
}
