import { readFileSync } from 'node:fs';

/** A file of this package, by its path from the root. */
export const packageFile = (path: string): URL => new URL(`../../${path}`, import.meta.url);

export const PACKAGE: { version: string; peerDependencies: Record<string, string> } = JSON.parse(
  readFileSync(packageFile('package.json'), 'utf8'),
);
export const VERSION = PACKAGE.version;
