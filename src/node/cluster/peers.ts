import { createRequire } from 'node:module';
import { codeOf, RunError } from '../../engine/errors.js';
import { listed } from '../../engine/words.js';
import { PACKAGE } from '../package.js';

const require = createRequire(import.meta.url);

function isMissing(name: string): boolean {
  try {
    require.resolve(name);
    return false;
  } catch (error) {
    return codeOf(error) === 'MODULE_NOT_FOUND';
  }
}

/** Call this before importing a module that uses bullmq or ioredis, which are optional. */
export function requirePeers(): void {
  const peers = PACKAGE.peerDependencies;
  const missing = Object.keys(peers).filter(isMissing);
  if (missing.length === 0) return;
  const packages = Object.entries(peers).map(([name, range]) => `${name}@${range.match(/\d+/)}`);
  throw new RunError(
    `A queue needs ${listed(missing)}, which ${missing.length === 1 ? 'is' : 'are'} not installed. ` +
      `Run \`npm install ${packages.join(' ')}\`, with -g if dicesim is installed globally.`,
  );
}
