import type { CodeHost } from '../experiment/code-host.js';
import type { Sources } from '../experiment/sources.js';
import type { Highs } from '../solve/optimise/linear-programme.js';
import type { Backend } from './task.js';

/** All that the core needs of the place where it runs. Node and the browser are the two hosts. */
export interface Host extends CodeHost {
  /** Workers that have this code. */
  openBackend(game: string, sources: Sources): Promise<Backend>;
  loadHighs(): Promise<Highs>;
}
