import type { Result } from '../../analysis/results.js';
import { presenterOf } from '../presenters/presenters.js';

/** Gives a result of figures its finding, its warnings and its notes. */
export const worded = (result: Result, brief = false): Result => presenterOf(result).worded(brief);
