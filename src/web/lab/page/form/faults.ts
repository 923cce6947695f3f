import { problem } from '../asking.js';

/** The message of the present problem, if it is about one of these keys of the experiment, such as `sweep.dice`. */
export function faultAbout(...keys: string[]): string | undefined {
  const { where, message } = problem.value ?? {};
  return where && keys.some((key) => key === where[0] || key === where.join('.')) ? message : undefined;
}
