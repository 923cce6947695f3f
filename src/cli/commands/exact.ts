import { answer } from '../answer.js';
import type { Invocation } from '../flags.js';

export default (invocation: Invocation): Promise<number> => answer('exact', invocation);
