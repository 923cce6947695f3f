/** Keeps the answer in step with the settings and the code. */
import { batch, effect, signal, untracked } from '@preact/signals';
import type { LabSettings } from '../../../experiment/lab-settings.js';
import type { Answer, Details, Form, News, Problem, Progress } from '../protocol.js';
import { DeskLink } from './desk-link.js';
import { changeMore, game, original, settings } from './state.js';

/** Drawing charts takes time from the games, so they follow a run only now and then. */
const DETAILS_MS = { first: 700, later: 2000 };

export const desk = new DeskLink(true);

export const form = signal<Form | undefined>(undefined);
export const leftOut = signal<string[]>([]);
/** The games that a cell is to have. */
export const plannedGames = signal<number | undefined>(undefined);

export const work = signal<'working' | 'done' | 'stopped' | 'failed'>('working');
export const progress = signal<Progress | undefined>(undefined);
export const problem = signal<Problem | undefined>(undefined);

/** The latest of each stays on the page until the next comes, marked as out of date. */
export const answer = signal<Answer | undefined>(undefined);
export const details = signal<Details | undefined>(undefined);
export const isCurrent = signal(false);
export const detailsAreCurrent = signal(false);

/** Settings that the answer already fits. */
let answered: LabSettings | undefined;

export function ask(): void {
  let detailsDue = performance.now() + DETAILS_MS.first;
  const show = (found: Answer, last: boolean) => {
    answer.value = found;
    isCurrent.value = true;
    if (!last && (performance.now() < detailsDue || document.activeElement?.closest('.details'))) return;
    [details.value, detailsAreCurrent.value] = [found.details, true];
    detailsDue = performance.now() + DETAILS_MS.later;
  };
  const onNews = (news: News) =>
    batch(() => {
      if (news.form) [form.value, leftOut.value] = [news.form, news.leftOut ?? []];
      if (news.n) [plannedGames.value, problem.value] = [news.n, undefined];
      if (news.progress) progress.value = news.progress;
      if (news.answer) show(news.answer, false);
    });
  batch(() => {
    work.value = 'working';
    progress.value = undefined;
    isCurrent.value = detailsAreCurrent.value = false;
  });
  desk.call(game.value, 'ask', settings.value, {
    onNews,
    onResult: (found) =>
      batch(() => {
        show(found, true);
        work.value = 'done';
      }),
    onProblem: (found) =>
      batch(() => {
        [problem.value, work.value] = [found, 'failed'];
        isCurrent.value = detailsAreCurrent.value = false;
      }),
  });
}

/** A simulation keeps its figures, and becomes one of that many games, so that its link and its files fit them. */
export function stop(): void {
  desk.cancel();
  const shown = isCurrent.value ? answer.value : undefined;
  batch(() => {
    work.value = shown?.games === undefined ? 'stopped' : 'done';
    if (shown?.games === undefined) return;
    changeMore({ n: String(shown.games) });
    [answered, details.value, plannedGames.value] = [settings.value, shown.details, shown.games];
    detailsAreCurrent.value = true;
  });
}

export function keepAsking(): void {
  effect(() => {
    original.value;
    form.value = answer.value = details.value = problem.value = undefined;
  });
  effect(() => {
    const [, now] = [game.value, settings.value];
    if (now !== answered) untracked(ask);
    answered = undefined;
  });
}
