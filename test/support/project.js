import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratch } from './sim.js';

/** A folder of these files. `{ link }` makes a symbolic link. */
export function project(files) {
  const root = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    if (typeof content.link === 'string') symlinkSync(join(root, content.link), join(root, name));
    else writeFileSync(join(root, name), content);
  }
  return root;
}
