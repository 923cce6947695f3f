import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../sim.js';

/** Takes the file that a browser is saving out of its folder of downloads, once it is whole. */
export async function savedFile(folder) {
  return until(() => {
    const [name, ...others] = readdirSync(folder);
    if (others.length > 0 || /\.(part|wkdownload)$/.test(name)) return undefined;
    const bytes = readFileSync(join(folder, name));
    if (bytes.length === 0) return undefined;
    rmSync(join(folder, name));
    return { name, bytes };
  });
}
