import type { Kind, ResultOf } from '../../analysis/results.js';
import { racePresenter } from '../race/presenter.js';
import { skillPresenter } from '../skill/presenter.js';
import { tunePresenter } from '../tune/presenter.js';
import { exactPresenter } from './exact.js';
import type { Presenter } from './presenter.js';
import { runPresenter } from './run.js';
import { solvePresenter } from './solve.js';

const presenters: { [K in Kind]: (result: ResultOf<K>) => Presenter } = {
  run: (result) => (result.experiment.untilBest ? racePresenter(result) : runPresenter(result)),
  exact: exactPresenter,
  solve: solvePresenter,
  tune: tunePresenter,
  skill: skillPresenter,
};

export const presenterOf = <K extends Kind>(result: ResultOf<K> & { kind: K }): Presenter =>
  presenters[result.kind as K](result);
