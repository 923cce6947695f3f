import { SOLVING } from '../../experiment/experiment.js';
import { answer } from '../answer.js';
import type { Invocation } from '../flags.js';

export default (invocation: Invocation): Promise<number> => answer('solve', invocation, SOLVING);
