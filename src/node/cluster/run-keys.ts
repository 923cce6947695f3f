import type { Redis } from 'ioredis';

/** Every key starts with this, BullMQ's included. */
export const PREFIX = 'dicesim';
const RUNS = `${PREFIX}:runs`;
/** A run that has not renewed its lease for this long is taken for dead. */
const LEASE_MS = 5000;
const MOST_READ_AT_ONCE = 100;

const RENEW = `
  redis.call('SADD', KEYS[1], ARGV[1])
  redis.call('SET', KEYS[2], ARGV[2], 'PX', ARGV[3])`;
const POST_IF_LEASED = `
  if redis.call('EXISTS', KEYS[1]) == 0 then return end
  redis.call('RPUSH', KEYS[2], ARGV[1])`;
const FORGET_UNLESS_LEASED = `
  if redis.call('EXISTS', KEYS[2]) == 0 then redis.call('SREM', KEYS[1], ARGV[1]) end`;
const TAKE = `
  local messages = redis.call('LRANGE', KEYS[1], 0, ARGV[1] - 1)
  redis.call('LTRIM', KEYS[1], ARGV[1], -1)
  return messages`;

/** What one run keeps on the server: a BullMQ queue named after it, and beside that its lease, inbox and strategies. */
export class RunKeys {
  private readonly lease: string;
  private readonly inbox: string;

  constructor(
    private readonly redis: Redis,
    readonly id: string,
  ) {
    this.lease = this.key('lease');
    this.inbox = this.key('inbox');
  }

  /** The lease holds the run's manifest. Renewing it also announces the run to a server that has lost its data. */
  async renew(manifest: string): Promise<void> {
    await this.redis.eval(RENEW, 2, RUNS, this.lease, this.id, manifest, LEASE_MS);
  }

  manifest(): Promise<string | null> {
    return this.redis.get(this.lease);
  }

  async isLeased(): Promise<boolean> {
    return (await this.redis.exists(this.lease)) === 1;
  }

  /** A message to a run that has ended is dropped, so that it leaves no key. */
  async post(message: string): Promise<void> {
    await this.redis.eval(POST_IF_LEASED, 2, this.lease, this.inbox, message);
  }

  /** Waits up to a second for messages, on a connection that does nothing else. */
  async receive(listener: Redis): Promise<string[]> {
    const first = await listener.blpop(this.inbox, 1);
    if (first === null) return [];
    return [first[1], ...((await listener.eval(TAKE, 1, this.inbox, MOST_READ_AT_ONCE)) as string[])];
  }

  async storePrepared(hash: string, json: () => string): Promise<void> {
    const key = this.key(`prepared:${hash}`);
    if ((await this.redis.exists(key)) === 0) await this.redis.set(key, json());
  }

  prepared(hash: string): Promise<string | null> {
    return this.redis.get(this.key(`prepared:${hash}`));
  }

  /** The run leaves the list last, so that whoever comes next finishes a removal that was cut short. */
  async remove(): Promise<void> {
    await this.redis.del(this.lease);
    // Workers may move a job while the keys are scanned, so this goes on until a pass finds none.
    while ((await this.removeKeys()) > 0) if (await this.isLeased()) return;
    await this.redis.eval(FORGET_UNLESS_LEASED, 2, RUNS, this.lease, this.id);
  }

  private async removeKeys(): Promise<number> {
    let removed = 0;
    for await (const keys of this.redis.scanStream({ match: this.key('*'), count: 2000 })) {
      if (keys.length > 0) removed += await this.redis.unlink(keys);
    }
    return removed;
  }

  private key(name: string): string {
    return `${PREFIX}:${this.id}:${name}`;
  }
}

/** The ids of the runs that are under way. What dead runs have left is removed on the way. */
export async function liveRuns(redis: Redis): Promise<string[]> {
  // An id becomes part of a pattern of keys to delete.
  const runs = (await redis.smembers(RUNS)).filter((id) => /^[\w-]+$/.test(id)).map((id) => new RunKeys(redis, id));
  const leased = await Promise.all(runs.map((run) => run.isLeased()));
  await Promise.all(runs.filter((_, index) => !leased[index]).map((run) => run.remove()));
  return runs.filter((_, index) => leased[index]).map((run) => run.id);
}
