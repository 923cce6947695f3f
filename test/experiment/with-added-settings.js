/** Prints what follows for the flags it is given. It changes the table of settings, so it needs a process of its own. */
import { z } from 'zod';
import { onOrOff, taskSetting } from '../../src/experiment/setting.ts';
import { settings } from '../../src/experiment/settings.ts';

// Two settings join the table before anything reads it.
Object.assign(settings, {
  inAHurry: taskSetting(onOrOff('sampling', 'Play fast')),
  blindfold: onOrOff('rules', 'No peeking'),
});
const { parse } = await import('../../src/cli/parse.ts');
const { experimentFlags } = await import('../../src/cli/settings.ts');
const { recordShape, settingWords, taskSettings, withAddedSettings } = await import('../../src/experiment/resolved.ts');
const { jobSchema } = await import('../../src/node/cluster/protocol.ts');
const { fileSchema } = await import('../../src/node/experiment-file/schema.ts');
const { simulate } = await import('../../src/node/library.ts');
const { openJob } = await import('../../src/node/open-job.ts');
const { runId } = await import('../../src/node/record/record.ts');

async function seenWith(...more) {
  const { flags } = await parse(['run', 'battle', ...process.argv.slice(2), ...more]);
  const { plan } = await openJob('battle', experimentFlags(flags), {});
  const { experiment } = plan;
  const ids = { run: runId('run', plan), exact: runId('exact', plan) };
  const words = { run: settingWords(experiment, true), exact: settingWords(experiment, false) };
  return { experiment, ids, words, task: taskSettings(experiment) };
}

const usual = await seenWith();
const { inAHurry: _, ...older } = usual.experiment;
const isSound = (stored) => z.object(recordShape(z)).safeParse(withAddedSettings(stored)).success;
const seen = {
  usual,
  hurried: await seenWith('--in-a-hurry'),
  blind: await seenWith('--blindfold'),
  help: { run: await parse(['run', '--help']), solve: await parse(['solve', '--help']) },
  file: fileSchema.parse({ game: 'goal', inAHurry: true }),
  jobKeys: Object.keys(jobSchema.shape),
  library: (await simulate({ game: 'goal', n: 1, seed: 1, blindfold: true }, { workers: 1 })).experiment,
  record: { read: withAddedSettings(older), older: isSound(older), damaged: isSound({ ...older, inAHurry: 3 }) },
};
process.stdout.write(JSON.stringify(seen));
