import { createRequire } from 'node:module';
import type { SingleBar } from 'cli-progress';
import { duration, grouped, plural, printable } from '../engine/words.js';
import type { CommandOptions } from '../node/options.js';
import type { Progress } from '../sim/runner.js';
import type { Flags } from './flags.js';
import { optionsOf } from './settings.js';

/** In a log, progress is a line now and then, and only for work that takes a while. */
const LOG_EVERY_MS = 5000;

function describe({ stage, done, total, task, workers, racing }: Progress, perSecond: number): string {
  if (stage === 'solving') return `${task}: ${grouped(done)} of ${grouped(total)}`;
  if (racing !== undefined)
    return `${plural(done, 'game')}, ${grouped(racing.left)} of ${grouped(racing.of)} still in the race, ${plural(workers ?? 0, 'worker')}`;
  if (task !== undefined)
    return `${task}: ${grouped(done)} of at most ${plural(total, 'game')}, ${plural(workers ?? 0, 'worker')}`;
  const left = perSecond > 0 ? `, ${duration((total - done) / perSecond)} left` : '';
  return `${grouped(done)} of ${plural(total, 'game')}, ${plural(workers ?? 0, 'worker')}${left}`;
}

/** Nobody knows how many games a race will take, so its bar fills as the cells leave. */
const partDone = ({ done, total, racing }: Progress): number =>
  racing === undefined ? done / Math.max(1, total) : 1 - racing.left / racing.of;

class ProgressDisplay {
  private bar: SingleBar | undefined;
  private first: { time: number; done: number } | undefined;
  private logged = performance.now();

  show(progress: Progress): void {
    const now = performance.now();
    if (progress.stage === 'playing') this.first ??= { time: now, done: progress.done };
    const perSecond = this.first ? ((progress.done - this.first.done) * 1000) / (now - this.first.time) : 0;
    const text = describe(progress, perSecond);
    if (process.stderr.isTTY) {
      this.bar ??= this.openBar();
      this.bar.update(1000 * partDone(progress), { text });
      this.bar.render();
    } else if (now - this.logged >= LOG_EVERY_MS) {
      this.logged = now;
      process.stderr.write(`${text}\n`);
    }
  }

  clear(): void {
    this.bar?.stop();
    this.bar = undefined;
  }

  private openBar(): SingleBar {
    const { SingleBar, Presets }: typeof import('cli-progress') = createRequire(import.meta.url)('cli-progress');
    const options = { format: '{bar} {percentage}%  {text}', barsize: 20, clearOnComplete: true, linewrap: true };
    const bar = new SingleBar(options, Presets.shades_classic);
    bar.start(1000, 0, { text: '' });
    return bar;
  }
}

/** Runs long work with its progress on standard error. Ctrl-C asks it to stop; a second one leaves at once. */
export async function watched<T>(flags: Flags, work: (options: CommandOptions) => Promise<T>): Promise<T> {
  const options = optionsOf(flags);
  const display = new ProgressDisplay();
  const stop = new AbortController();
  let asked = Infinity;
  const interrupt = () => {
    // npx passes Ctrl-C on, so one press arrives twice.
    if (performance.now() - asked > 500) process.exit(130);
    asked = Math.min(asked, performance.now());
    stop.abort();
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  try {
    return await work({
      ...options,
      signal: stop.signal,
      onProgress: (progress) => display.show(progress),
      onNotice(message) {
        display.clear();
        process.stderr.write(`${printable(message)}\n`);
      },
    });
  } finally {
    display.clear();
    if (!stop.signal.aborted) process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}
