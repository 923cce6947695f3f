/** The game that people are playing. It goes on while they look at another tab. */
import { batch, computed, effect, signal } from '@preact/signals';
import type { Hint, Move, Problem, Progress, Seat, Step, Turn } from '../../protocol.js';
import { DeskLink, type Listener } from '../desk-link.js';
import { game, original, settings } from '../state.js';

const desk = new DeskLink();

export const seats = signal<Seat[]>([]);
export const steps = signal<Step[]>([]);
/** How many of the steps came since a person last moved. */
export const fresh = signal(0);
export const turn = signal<Turn | undefined>(undefined);
/** The desk has yet to answer. */
export const busy = signal(false);
export const progress = signal<Progress | undefined>(undefined);
export const problem = signal<Problem | undefined>(undefined);
export const hint = signal<Partial<Hint> & { progress?: Progress; problem?: Problem }>({});

/** All that a game by hand depends on. */
const terms = computed(() => {
  const { rules, more } = settings.value;
  return JSON.stringify([rules, more.seed, more.maximize, more.minimize, more.maxSteps]);
});
let begun = { code: game.peek(), terms: '' };
let games = 0;

/** Whether the rules or the code have changed since the game began. */
export const isOutdated = (): boolean => begun.code !== game.value || begun.terms !== terms.value;

function awaitTurn(): Listener<'begin' | 'move'> {
  desk.cancel('hint');
  batch(() => {
    [busy.value, fresh.value, hint.value] = [true, 0, {}];
    problem.value = progress.value = undefined;
  });
  return {
    onNews: (news) =>
      batch(() => {
        progress.value = news.progress;
        steps.value = [...steps.value, ...(news.steps ?? [])];
        fresh.value += news.steps?.length ?? 0;
      }),
    onResult: (next) => batch(() => ([turn.value, busy.value] = [next, false])),
    onProblem: (found) =>
      batch(() => {
        [problem.value, busy.value] = [found, false];
        // A move that is refused can be made again, but a step that failed has spoilt the game.
        if (found.where?.[0] !== 'move') turn.value = undefined;
      }),
  };
}

/** Each new game has the dice of the seed's next game. */
export function begin(taken: Seat[]): void {
  batch(() => ([seats.value, steps.value, turn.value] = [taken, [], undefined]));
  begun = { code: game.value, terms: terms.value };
  desk.call(game.value, 'begin', { settings: settings.value, seats: taken, game: ++games }, awaitTurn());
}

export function move(made: Move): void {
  if (!busy.value) desk.call(begun.code, 'move', made, awaitTurn());
}

export function askHint(): void {
  desk.cancel('hint');
  hint.value = { progress: { text: 'Working out a hint…' } };
  desk.call(begun.code, 'hint', null, {
    onNews: (news) => (hint.value = { ...hint.value, ...news.hint, progress: news.progress }),
    onResult: (found) => (hint.value = found),
    onProblem: (found) => (hint.value = { problem: found }),
  });
}

export function leave(): void {
  desk.close();
  batch(() => ([seats.value, busy.value] = [[], false]));
}

effect(() => {
  original.value;
  leave();
});
