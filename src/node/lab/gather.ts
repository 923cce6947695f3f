/** Users' files and all that they import, as a page can hold them. */
import { readFileSync, realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname, extname, isAbsolute, resolve } from 'node:path';
import { type BuildFailure, build, type Metafile } from 'esbuild';
import { InputError, messageOf } from '../../engine/errors.js';
import { isCodeFile } from '../../experiment/code-host.js';
import { besideTheOthers, type LabFile, namespaceIn } from '../../report/lab/content.js';
import { codeOf, loaderOf, reader, textOf } from '../code/compile.js';
import { tsconfigPaths } from '../code/tsconfig-paths.js';
import { shownPath } from '../paths.js';
import { useOfNode } from './needs-node.js';

type Module = Metafile['inputs'][string];

const MEND = 'Import data from a .json or .txt file, which goes into the page, and make a setting a rule.';

const refusal = (path: string, line: number, cause: string): InputError =>
  new InputError(`${shownPath(path)}:${line}: ${cause}`);

const needsNode = (name: string): string => `This needs Node for ${name}, and a lab page runs in a browser. ${MEND}`;

/** By whole path. Without Node's modules to be had, esbuild says where one is imported. */
async function modulesBehind(entry: string): Promise<Map<string, Module>> {
  const folder = dirname(entry);
  try {
    const { metafile } = await build({
      entryPoints: [entry],
      absWorkingDir: folder,
      bundle: true,
      write: false,
      metafile: true,
      format: 'cjs',
      platform: 'neutral',
      mainFields: ['main', 'module'],
      conditions: ['node'],
      external: ['dicesim'],
      tsconfigRaw: {},
      logLevel: 'silent',
      plugins: [tsconfigPaths, reader(codeOf)],
    });
    // A file that is imported with attributes has them after its name.
    const whole = (path: string) => resolve(folder, path.replace(/ with \{.*\}$/, ''));
    const entries = Object.entries(metafile.inputs).map(([path, module]): [string, Module] => [
      whole(path),
      { ...module, imports: module.imports.map((each) => ({ ...each, path: whole(each.path) })) },
    ]);
    return new Map(entries);
  } catch (failure) {
    const [{ text, location } = { text: messageOf(failure), location: null }] = (failure as BuildFailure).errors ?? [];
    if (location === null) throw new InputError(text);
    const [, name = ''] = /^Could not resolve "(.*)"/.exec(text) ?? [];
    throw refusal(resolve(folder, location.file), location.line, isBuiltin(name) ? needsNode(name) : text);
  }
}

function kindOf(path: string, module: Module): LabFile['kind'] {
  const type = module.with?.type;
  if (type === 'bytes')
    throw new InputError(`${shownPath(path)} is imported as bytes, and a lab page holds only text. ${MEND}`);
  if (type === 'text') return 'text';
  if (isCodeFile(path)) return module.format === 'cjs' && loaderOf(path) === 'js' ? 'script' : 'module';
  return /\.json$/i.test(path) ? 'json' : 'text';
}

async function requirePortable(path: string, text: string): Promise<void> {
  const namespace = namespaceIn(text);
  if (namespace !== undefined) throw refusal(path, namespace.line, namespace.message);
  const use = await useOfNode(text, loaderOf(path));
  if (use !== undefined) throw refusal(path, use.line, needsNode(use.name));
}

export class Gathering {
  private readonly names = new Map<string, string>();
  private readonly gathered = new Set<string>();

  constructor(readonly files: LabFile[] = []) {
    for (const { name } of files) this.names.set(name, name);
  }

  /** Adds a file with its imports, and returns its name in the page. */
  async add(given: string): Promise<string> {
    const entry = realpathSync(given);
    const entryName = this.nameOf(entry);
    for (const [path, module] of await modulesBehind(entry)) {
      if (this.gathered.has(path)) continue;
      this.gathered.add(path);
      const kind = kindOf(path, module);
      const library = path !== entry && /[\\/]node_modules[\\/]/.test(path);
      const isCode = kind === 'module' || kind === 'script';
      const text =
        kind === 'text' ? readFileSync(path, 'utf8') : (isCode ? codeOf : textOf)(path).replace(/\r\n?/g, '\n');
      if (isCode && !library) await requirePortable(path, text);
      const imports = module.imports.flatMap(({ external, original, path: to }) =>
        external || original === undefined ? [] : [[original, this.nameOf(to)]],
      );
      const file = {
        name: this.nameOf(path),
        text,
        kind,
        imports: Object.fromEntries(imports),
        ...(library && { library }),
      };
      // A whole path in an import would tell of the author's folders.
      this.files.push(besideTheOthers(file, isAbsolute));
    }
    return entryName;
  }

  private nameOf(path: string): string {
    const known = this.names.get(path);
    if (known !== undefined) return known;
    const taken = new Set([...this.names.values()].map((name) => name.toLowerCase()));
    let name = basename(path);
    for (let count = 2; taken.has(name.toLowerCase()); count++)
      name = `${basename(path, extname(path))}-${count}${extname(path)}`;
    this.names.set(path, name);
    return name;
  }
}
