import { pulse } from '../../engine/pulse.js';
import { processStatus } from '../process-status.js';

const OWN_FOLDER = new URL('../../', import.meta.url).href;
const NOT_USERS = /^(node:|wasm:)|[\\/]node_modules[\\/]/;

/** A place in a script, counting from 0. */
export interface Frame {
  script: string;
  line: number;
  column: number;
}

/** This thread's processor time where the system tells it, and otherwise the whole process's. */
function processorSeconds(): number {
  const { threadCpuUsage } = process as { threadCpuUsage?: typeof process.cpuUsage };
  const ticks = threadCpuUsage === undefined ? processStatus('thread-self') : undefined;
  if (ticks !== undefined) return (Number(ticks[11]) + Number(ticks[12])) / 100;
  const { user, system } = (threadCpuUsage ?? process.cpuUsage)();
  return (user + system) / 1e6;
}

function stack(): Frame[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_error, sites) => sites;
  Error.stackTraceLimit = Infinity;
  const sites = new Error().stack as unknown as NodeJS.CallSite[];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return sites.map((site) => ({
    script: site.getFileName() ?? '',
    line: (site.getLineNumber() ?? 1) - 1,
    column: (site.getColumnNumber() ?? 1) - 1,
  }));
}

const isUsers = ({ script }: Frame): boolean =>
  script !== '' && !script.startsWith(OWN_FOLDER) && !NOT_USERS.test(script);

/** The frames of users' code that are under way, outermost first, down to the script that began the work. */
function usersFrames(entryScript: string): Frame[] {
  const frames = stack();
  // Above the interrupted work lies the inspector's evaluation, which has no script.
  const work = frames.slice(frames.findIndex(({ script }) => script === ''));
  return work
    .slice(0, work.findIndex(({ script }) => script === entryScript) + 1)
    .filter(isUsers)
    .reverse();
}

/** Times the call of a user's code that is under way, from looks taken now and then in the middle of it. */
export class CallTimer {
  private spent = 0;
  private last: { processor: number; clock: number } | undefined;
  /** Outermost first, as far as the first frame that has been seen to move. */
  private steady: Frame[] = [];

  constructor(
    private readonly seconds: number,
    private readonly entryScript: string,
  ) {}

  /** Where the call is stuck, innermost first: in the function that loops, rather than in what the loop calls. */
  get frames(): Frame[] {
    return this.steady.toReversed();
  }

  isOverdue(): boolean {
    const { last, steady } = this;
    const frames = usersFrames(this.entryScript);
    const now = { processor: processorSeconds(), clock: performance.now() / 1000 };
    const isSameCall = last !== undefined && pulse[0] === 0 && frames.length > 0 && steady.length > 0;
    pulse[0] = 0;
    this.last = now;
    if (!isSameCall) {
      this.spent = 0;
      this.steady = frames;
      return false;
    }
    // The time of a whole process can run faster than the clock, which one thread's cannot.
    this.spent += Math.min(now.processor - last.processor, now.clock - last.clock);
    const moved = steady.findIndex(({ line, column }, at) => frames[at]?.line !== line || frames[at].column !== column);
    if (moved >= 0) steady.length = Math.min(moved + 1, frames.length);
    return this.spent > this.seconds;
  }
}
