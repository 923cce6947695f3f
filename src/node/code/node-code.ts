import { existsSync } from 'node:fs';
import { compileFunction } from 'node:vm';
import type { CodeHost } from '../../experiment/code-host.js';
import { shownPath } from '../paths.js';
import { bundleFile } from './bundle.js';
import { scopesOf } from './closures.js';
import { lineOf, scriptName } from './fault.js';
import { watchedGuard } from './guard.js';
import { scopeFor } from './scope.js';

/** The part of the Node host that a worker thread needs too. */
export const nodeCode = (stepTimeout?: number): CodeHost => ({
  hasFile: existsSync,
  shownPath,
  bundle: bundleFile,
  evaluate(bundle) {
    const scope = scopeFor(bundle.path);
    compileFunction(bundle.code, Object.keys(scope), { filename: scriptName(bundle) })(...Object.values(scope));
    return scope.module.exports;
  },
  guard: (code) => watchedGuard(code, stepTimeout),
  scopesOf,
  lineOf,
});
