import { InputError } from '../../engine/errors.js';

const DEFAULT_PORT = 6379;

/** Any part of a malformed URL could be the password, so none of it is quoted. */
function malformed(cause: string): InputError {
  return new InputError(
    `The URL of the queue ${cause}. Write redis://[[user]:password@]host[:port][/database], or rediss:// for TLS, ` +
      'with any / ? # or % in the password percent-encoded.',
  );
}

function parsed(text: string): URL {
  if (!/^rediss?:\/\//i.test(text)) throw malformed('does not start with redis:// or rediss://');
  // An unescaped / ? or # ends the host early, and the start of the password would be taken for a host or a port.
  const url = URL.canParse(text) && !/[?#]/.test(text) ? new URL(text) : undefined;
  if (url === undefined || url.hostname === '' || url.port === '0' || !/^(\/\d{0,9})?$/.test(url.pathname)) {
    throw malformed('is malformed');
  }
  return url;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw malformed('has a stray %');
  }
}

/** Where a queue is. It prints without its user and password, however it is printed. */
export class Address {
  readonly host: string;
  readonly port: number;
  readonly database: number;
  readonly tls: boolean;
  readonly #login: { username?: string; password?: string };

  constructor(text: string) {
    const url = parsed(text.trim());
    this.host = url.hostname.replace(/^\[|\]$/g, '');
    this.port = Number(url.port || DEFAULT_PORT);
    this.database = Number(url.pathname.slice(1));
    this.tls = url.protocol === 'rediss:';
    const [user, password] = [url.username, url.password].map((part) => decoded(part) || undefined);
    // As with redis-cli, a lone word before the @ is the password. URL drops the colon that makes it a name.
    const isLoneWord = password === undefined && !/:@[^@]*$/.test(text);
    this.#login = isLoneWord ? { password: user } : { username: user, password };
  }

  login(): { username?: string; password?: string } {
    return this.#login;
  }

  /** For the server's own words, which may quote the command that logged in, and may cut it short. */
  withoutPassword(text: string): string {
    const { password } = this.#login;
    const withoutArguments = text.replace(/,? with args beginning with.*/s, '');
    return password === undefined ? withoutArguments : withoutArguments.replaceAll(password, '***');
  }

  toString(): string {
    const host = this.host.includes(':') ? `[${this.host}]` : this.host;
    return `${this.tls ? 'rediss' : 'redis'}://${host}:${this.port}${this.database > 0 ? `/${this.database}` : ''}`;
  }
}
