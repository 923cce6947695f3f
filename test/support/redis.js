/** A redis-server of one's own, for the tests and the benchmark. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';

const HOST = '127.0.0.1';

export const hasRedis = spawnSync('redis-server', ['--version']).status === 0;

/** A loopback port that was free a moment ago. */
export async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export class RedisServer {
  /** `tls` holds the paths of a `cert` and its `key`. */
  static async start({ password, tls } = {}) {
    const server = Object.assign(new RedisServer(), { password, tls, port: await freePort() });
    server.folder = mkdtempSync(join(tmpdir(), 'dicesim-redis-'));
    await server.restart();
    return server;
  }

  get url() {
    const login = this.password === undefined ? '' : `:${encodeURIComponent(this.password)}@`;
    return `${this.tls ? 'rediss' : 'redis'}://${login}${HOST}:${this.port}`;
  }

  /** Starts on the same port, with the data of the last SAVE or with none. */
  async restart({ withData = true } = {}) {
    const { port, password, tls, folder } = this;
    if (!withData) rmSync(join(folder, 'dump.rdb'), { force: true });
    const settings = {
      bind: HOST,
      port: tls ? 0 : port,
      dir: folder,
      save: '',
      ...(password && { requirepass: password }),
      ...(tls && { 'tls-port': port, 'tls-cert-file': tls.cert, 'tls-key-file': tls.key, 'tls-auth-clients': 'no' }),
    };
    const words = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
    this.child = spawn('redis-server', words, { stdio: ['ignore', 'pipe', 'inherit'] });
    this.ended = once(this.child, 'exit');
    let log = '';
    await new Promise((resolve, reject) => {
      this.child.stdout.on('data', (text) => {
        log += text;
        if (log.includes('Ready to accept connections')) resolve();
      });
      this.ended.then(() => reject(new Error(`redis-server did not start:\n${log}`)), reject);
    });
  }

  /** Calls `use` with a connection of its own. */
  async ask(use) {
    const redis = new Redis(this.url, { retryStrategy: () => null, maxRetriesPerRequest: null });
    try {
      return await use(redis);
    } finally {
      redis.disconnect();
    }
  }

  keys() {
    return this.ask((redis) => redis.keys('*'));
  }

  async kill() {
    this.child.kill('SIGKILL');
    await this.ended;
  }

  async stop() {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
