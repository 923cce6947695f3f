#!/usr/bin/env node
import { createRequire } from 'node:module';

const load: typeof import('../node/bundled.cjs') = createRequire(import.meta.url)('../node/bundled.cjs');
const { main } = load('command', import.meta.resolve) as typeof import('./command-line.js');
await main(true);
