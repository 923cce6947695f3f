/** Stands in for the pool of threads in unit tests, and in other tests where a single worker would do. */
import { current } from './command.js';

const real = new URL(import.meta.url).searchParams.get('real');
const ending = real.slice(-3);
const product = (path) => import(new URL(`../../${path}${ending}`, real).href);

const { ThisThread } = await product('sim/this-thread');
const { Sources } = await product('experiment/sources');
const { nodeCode } = await product('node/code/node-code');
const built = ending === '.js' ? await import(real) : undefined;

/** Like a worker, it loads users' code for itself and shares no object with the runner. */
class Threadless extends ThisThread {
  constructor(workers, { bundles, stepTimeout }) {
    super(new Sources(nodeCode(stepTimeout), structuredClone(bundles)));
    this.workers = workers;
  }

  async play(task) {
    return structuredClone(await super.play(structuredClone(task)));
  }
}

export const ThreadPool = new Proxy(Threadless, {
  construct: (_, given) => new (built && (current.threads ?? given[0] > 1) ? built.ThreadPool : Threadless)(...given),
});
