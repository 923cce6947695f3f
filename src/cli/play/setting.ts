import type { Job } from '../../analysis/job.js';
import { prepareStrategies } from '../../analysis/prepare.js';
import { InputError } from '../../engine/errors.js';
import { plural } from '../../engine/words.js';
import type { Experiment } from '../../experiment/experiment.js';
import { openJob } from '../../node/open-job.js';
import type { CommandOptions } from '../../node/options.js';
import type { Dialogue } from './console/dialogue.js';

/** Runs long work with its progress shown, and with a signal that Ctrl-C aborts. */
export type Watch = <T>(work: (options: CommandOptions) => Promise<T>) => Promise<T>;

/** A game under one set of rules with one line-up, ready to play, and what it was opened from. */
export interface Setting extends Job {
  what: string;
  flags: Partial<Experiment>;
}

export function openSetting(what: string, flags: Partial<Experiment>, watch: Watch): Promise<Setting> {
  return watch(async (options) => {
    const job = await openJob(what, flags, options);
    const { cells } = job.plan;
    if (cells.length > 1) {
      throw new InputError(
        `\`sim play\` takes one set of rules, one strategy and one opponent, but this makes ${plural(cells.length, 'setting')}. ` +
          'Choose one with --set, --strategy and --opponent.',
      );
    }
    return { ...(await prepareStrategies(job, options)), what, flags };
  });
}

/** Where the number of seats is a rule called `players` that the user left open, asks for it. */
export async function askPlayerCount(dialogue: Dialogue, setting: Setting, watch: Watch): Promise<Setting> {
  const { what, flags, plan, sources } = setting;
  const [{ rules, players }] = plan.cells;
  const rule = sources.game(plan.game).rules?.players;
  if (rule === undefined || rules.players !== players || 'players' in plan.experiment.rules) return setting;
  const range = rule.min !== undefined && rule.max !== undefined ? `${rule.min} to ${rule.max}; ` : '';
  return dialogue.ask({
    prompt: `How many players? (${range}Enter for ${players})`,
    read(answer) {
      if (answer === '' || rule.read(answer) === players) return setting;
      const changes = { seed: plan.experiment.seed, rules: { ...flags.rules, players: answer } };
      return openSetting(what, { ...flags, ...changes }, watch);
    },
  });
}
