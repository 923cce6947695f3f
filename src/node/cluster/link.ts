import { isIP } from 'node:net';
import { Redis, type RedisOptions } from 'ioredis';
import { codeOf, messageOf, RunError } from '../../engine/errors.js';
import { unlessAborted } from '../waiting.js';
import type { Address } from './address.js';

const ANSWER_WITHIN_SECONDS = 3;
const RECONNECT_MS = 250;
/** A server whose machine died closes no connection. No command here blocks for nearly this long. */
const SILENCE_MS = 20_000;

type ClientOptions = Omit<RedisOptions, 'replyMapping'>;
export type Notify = (message: string) => void;

/** BullMQ makes connections of its own with `duplicate`, and these have to be ended too. */
class Client extends Redis {
  constructor(
    options: ClientOptions,
    private readonly open: Set<Redis>,
  ) {
    super(options);
    open.add(this);
    // Without a listener ioredis prints each error. The first connection reports for them all.
    this.on('error', () => {});
  }

  override duplicate(override?: ClientOptions): Redis {
    return new Client({ ...this.options, ...override }, this.open);
  }

  override disconnect(reconnect = false): void {
    if (!reconnect) this.open.delete(this);
    super.disconnect(reconnect);
  }
}

function whyNoConnection(error: unknown, address: Address): string {
  const code = codeOf(error);
  const text = messageOf(error);
  if (text.startsWith('NOAUTH')) return 'it needs a password. Put it in the URL, as redis://:password@host';
  if (/^WRONGPASS|invalid password/.test(text)) return 'the user or the password is wrong';
  if (code === 'ECONNREFUSED') return 'the connection was refused. Is the server running?';
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return 'its host name is not known';
  const cause = address.withoutPassword(text || String(code)).replace(/\.$/, '');
  if (/certificate/.test(text)) return `${cause}. For an authority of your own, set NODE_EXTRA_CA_CERTS`;
  return `${cause}. Check the host, the port, and whether it takes redis:// or rediss://`;
}

/** The connections of one process to a queue's server. Once made, they are made again whenever they break. */
export class Link {
  readonly redis: Redis;
  private readonly open = new Set<Redis>();
  private readonly reported = new Set<string>();
  private state: 'new' | 'up' | 'down' | 'closed' = 'new';

  private constructor(
    readonly address: Address,
    private readonly notify: Notify,
  ) {
    const { host, port, database, tls } = address;
    const options: ClientOptions = {
      host,
      port,
      db: database,
      ...address.login(),
      tls: tls ? { servername: isIP(host) ? undefined : host } : undefined,
      protocol: 2,
      maxRetriesPerRequest: null,
      retryStrategy: () => (this.state === 'up' || this.state === 'down' ? RECONNECT_MS : null),
      socketTimeout: SILENCE_MS,
      disconnectTimeout: 0,
    };
    this.redis = new Client(options, this.open);
  }

  static async open(address: Address, notify: Notify, signal: AbortSignal): Promise<Link> {
    const link = new Link(address, notify);
    try {
      await unlessAborted(link.firstAnswer(), signal);
    } catch (error) {
      link.close();
      signal.throwIfAborted();
      // No `cause`: an error of ioredis carries the command, and that may be the login.
      const why = whyNoConnection(error, address);
      throw new RunError(`Cannot connect to the queue at ${address}: ${why}${why.endsWith('?') ? '' : '.'}`);
    }
    link.watch();
    return link;
  }

  get connected(): boolean {
    return this.state === 'up';
  }

  refusal(error: unknown): string {
    return `The queue at ${this.address} refused a command: ${this.address.withoutPassword(messageOf(error))}`;
  }

  /** For an error after which the work is tried again. Only the server's refusals are news, and each only once. */
  readonly report = (error: unknown): void => {
    if (this.state === 'closed' || !(error instanceof Error) || error.name !== 'ReplyError') return;
    const [kind] = error.message.split(' ');
    if (!this.reported.has(kind)) this.notify(this.refusal(error));
    this.reported.add(kind);
  };

  /** Never waits for the server. */
  close(): void {
    this.state = 'closed';
    for (const client of this.open) client.disconnect();
  }

  private firstAnswer(): Promise<void> {
    let timer: NodeJS.Timeout;
    return new Promise<void>((resolve, reject) => {
      const silent = () => reject(new Error(`no answer in ${ANSWER_WITHIN_SECONDS} seconds`));
      timer = setTimeout(silent, ANSWER_WITHIN_SECONDS * 1000);
      this.redis.once('ready', resolve).once('error', reject);
      this.redis.once('end', () => reject(new Error('it closed the connection')));
    }).finally(() => clearTimeout(timer));
  }

  private watch(): void {
    const change = (from: Link['state'], to: Link['state'], news: string) => () => {
      if (this.state !== from) return;
      this.state = to;
      this.reported.clear();
      this.notify(news);
    };
    this.state = 'up';
    this.redis.on('error', this.report);
    this.redis.on('close', change('up', 'down', `Lost the queue at ${this.address}. Waiting for it to come back.`));
    this.redis.on('ready', change('down', 'up', `The queue at ${this.address} is back.`));
  }
}
