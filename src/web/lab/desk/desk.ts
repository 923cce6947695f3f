import type { Controls, Job } from '../../../analysis/job.js';
import { GameFault, InputError, messageOf } from '../../../engine/errors.js';
import type { Game } from '../../../engine/game.js';
import { grouped, plural } from '../../../engine/words.js';
import type { Experiment } from '../../../experiment/experiment.js';
import { experimentOf, type LabSettings } from '../../../experiment/lab-settings.js';
import { planFor, tableOf } from '../../../experiment/lab-table.js';
import { addGame } from '../../../experiment/plan.js';
import { settingList } from '../../../experiment/resolved.js';
import { Sources } from '../../../experiment/sources.js';
import { inLabWords } from '../../../report/lab/words.js';
import type { Progress } from '../../../sim/runner.js';
import { webHost } from '../../host.js';
import type { News, Opening, Problem } from '../protocol.js';

export interface Call {
  signal: AbortSignal;
  tell(news: News): void;
}

/** A job, and the experiment that was planned for it. */
export interface LabJob extends Job {
  experiment: Experiment;
}

const only = <T>(record: Record<string, T>, allowed: (name: string) => boolean): Record<string, T> =>
  Object.fromEntries(Object.entries(record).filter(([name]) => allowed(name)));

/** One version of a game's code, and the jobs that settings come to under it. */
export class Desk {
  readonly host: ReturnType<typeof webHost>;
  readonly sources: Sources;
  /** As an experiment names the game. */
  readonly name: string;

  constructor(readonly opening: Opening) {
    const { game, stepTimeout, highs } = opening;
    const hasUserCode = game.builtIn === undefined;
    this.host = webHost({ files: game.files, script: opening.player, stepTimeout, highs, hasUserCode });
    if (opening.warm) this.host.warmUp();
    this.sources = new Sources(this.host);
    this.name = game.builtIn ?? game.entry;
  }

  async game(): Promise<Game> {
    return this.sources.game(await addGame(this.name, this.sources));
  }

  /** An edit may have taken away a rule that is set, and an address may hold anything. */
  async fitted(settings: LabSettings): Promise<{ settings: LabSettings; leftOut: string[] }> {
    const { rules = {} } = await this.game();
    const leftOut = new Set<string>();
    const keeping = (isKnown: (name: string) => boolean) => (name: string) => isKnown(name) || !leftOut.add(name);
    const isRule = keeping((name) => Object.hasOwn(rules, name) || /^(strategy|opponent)\./.test(name));
    const isSetting = keeping((name) => settingList.some(({ key }) => key === name && key !== 'engine'));
    return {
      settings: {
        ...settings,
        rules: only(settings.rules, isRule),
        pinned: settings.pinned.map((set) => ({ ...set, rules: only(set.rules, isRule) })),
        sweep: only(settings.sweep, isRule),
        vary: only(settings.vary, isRule),
        more: only(settings.more, isSetting),
      },
      leftOut: [...leftOut],
    };
  }

  async jobOf(given: LabSettings): Promise<LabJob> {
    const [{ settings }, game] = [await this.fitted(given), await this.game()];
    const { host, sources, name, opening } = this;
    const experiment = sources.guard.run(() =>
      experimentOf(settings, tableOf(name, game, settings.rules, opening.game.mixes)),
    );
    const plan = await planFor(settings.question, experiment, sources);
    return { plan, sources, host, experiment };
  }

  controlsOf({ signal, tell }: Call): Controls {
    const onProgress = ({ stage, task, done, total }: Progress) => {
      const count = stage === 'solving' ? `${grouped(done)} of ${grouped(total)}` : plural(done, 'game');
      const text = task === undefined ? count : `${task}: ${count}`;
      tell({ progress: { text, part: total > 0 ? done / total : undefined } });
    };
    return { signal, onProgress, maxStates: this.opening.maxStates };
  }

  problemOf(error: unknown): Problem {
    const inGame =
      error instanceof GameFault && error.game !== undefined ? ` It happened in game ${grouped(error.game)}.` : '';
    const message = inLabWords(messageOf(error)).replace(/(?<![.?!)])$/, '.') + inGame;
    const places = this.opening.game.files.flatMap(({ name: file, library }) => {
      const at = message.indexOf(`${file}:`);
      const line = Number.parseInt(message.slice(at + file.length + 1), 10);
      return at < 0 || library || !(line > 0) ? [] : [{ at, place: { file, line } }];
    });
    const place = places.sort((a, b) => a.at - b.at)[0]?.place;
    return { message, place, where: error instanceof InputError ? error.where : undefined };
  }
}
