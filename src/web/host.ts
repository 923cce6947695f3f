import { gunzipSync } from 'fflate/browser';
import loadHighs from 'highs';
import { fromBase64 } from '../engine/portable.js';
import type { Bundle } from '../experiment/code-host.js';
import type { LabFile } from '../report/lab/content.js';
import type { Host } from '../sim/host.js';
import type { Highs } from '../solve/optimise/linear-programme.js';
import { link } from './code/link.js';
import { webCode } from './code/web-code.js';
import { Pool, type PoolSetting } from './workers/pool.js';

export interface WebSetting extends PoolSetting {
  files: readonly LabFile[];
  /** Its WebAssembly, gzipped and in base 64. */
  highs: string;
}

/** It runs users' code, so it lives in a worker, which starts the workers that play. `warmUp` starts them early. */
export function webHost(setting: WebSetting): Host & { warmUp(): Pool } {
  const bundles = new Map<string, Bundle>();
  let pool: Pool | undefined;
  let highs: Promise<Highs> | undefined;
  const warmUp = () => {
    pool ??= new Pool(setting);
    return pool;
  };
  return {
    ...webCode(setting.stepTimeout, (name) => {
      const bundle = bundles.get(name) ?? link(setting.files, name);
      bundles.set(name, bundle);
      return bundle;
    }),
    warmUp,
    openBackend: async (_game, sources) => warmUp().lend(sources.bundles),
    loadHighs() {
      // Its types describe the build for Node, and leave this option out.
      const load = loadHighs as unknown as (options: object) => Promise<Highs>;
      const instantiateWasm = async (imports: WebAssembly.Imports, take: (instance: WebAssembly.Instance) => void) =>
        take((await WebAssembly.instantiate(gunzipSync(fromBase64(setting.highs)) as BufferSource, imports)).instance);
      highs ??= load({ instantiateWasm });
      return highs;
    },
  };
}
