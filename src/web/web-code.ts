import { GameFault, InputError } from '../engine/errors.js';
import { quoted } from '../engine/words.js';
import * as authoring from '../experiment/authoring.js';
import type { Bundle, CodeHost } from '../experiment/code-host.js';
import { toFault } from '../experiment/fault.js';

function require(name: string): unknown {
  if (name === 'dicesim') return authoring;
  throw new InputError(`A game in a browser cannot import ${quoted(name)}.`);
}

const fault = (cause: string): GameFault => new GameFault(cause);

/** A page has only the files that were bundled for it. */
export const webCode = (bundles: readonly Bundle[]): CodeHost => ({
  hasFile: (path) => bundles.some((bundle) => bundle.path === path),
  shownPath: (path) => path,
  async bundle(path) {
    const found = bundles.find((bundle) => bundle.path === path);
    if (found === undefined) throw new InputError(`There is no file ${quoted(path)}.`);
    return found;
  },
  evaluate({ code }) {
    const module = { exports: {} };
    new Function('module', 'exports', 'require', code)(module, module.exports, require);
    return module.exports;
  },
  guard: () => ({
    fault,
    run(work) {
      try {
        return work();
      } catch (thrown) {
        throw toFault(thrown, fault);
      }
    },
  }),
});
