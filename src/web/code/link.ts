/** Makes one script of a page's file and its imports. Types are cut out in place, so every line keeps its number. */
import { type AnyNode, parse } from 'acorn';
import { transform } from 'sucrase';
import { InputError, messageOf } from '../../engine/errors.js';
import { sha256 } from '../../engine/portable.js';
import { listed, quoted } from '../../engine/words.js';
import type { Bundle } from '../../experiment/code-host.js';
import { type LabFile, namespaceIn } from '../../report/lab/content.js';
import { nodesIn, withTicks } from './ticks.js';
import type { FileStarts } from './web-code.js';

function scriptOf({ name, text, kind }: LabFile): string {
  if (kind === 'text') return `module.exports = ${JSON.stringify(text)};`;
  if (kind === 'json') return `module.exports = JSON.parse(${JSON.stringify(text)});`;
  if (kind === 'script') return text;
  const transforms = /ts$/i.test(name) ? (['typescript', 'imports'] as const) : (['imports'] as const);
  return transform(text, { transforms: [...transforms], disableESTransforms: true }).code;
}

function parsed(file: LabFile): { code: string; program: AnyNode } {
  const namespace = file.kind === 'module' && namespaceIn(file.text);
  if (namespace) throw new InputError(`${file.name}:${namespace.line}: ${namespace.message}`);
  try {
    const code = scriptOf(file);
    return { code, program: parse(code, { ecmaVersion: 'latest', locations: true, allowReturnOutsideFunction: true }) };
  } catch (error) {
    const { line = 1 } = (error as { loc?: { line: number } }).loc ?? {};
    throw new InputError(`${file.name}:${line}: ${messageOf(error).replace(/ \(\d+:\d+\)$/, '.')}`);
  }
}

/** What the code requires, each with its line. */
function* importsIn(program: AnyNode): Generator<[string, number]> {
  for (const node of nodesIn(program)) {
    if (node.type !== 'CallExpression' || node.callee.type !== 'Identifier' || node.callee.name !== 'require') continue;
    const [called] = node.arguments;
    if (called?.type === 'Literal' && called.value !== 'dicesim')
      yield [String(called.value), node.loc?.start.line ?? 1];
  }
}

export function link(files: readonly LabFile[], entry: string): Bundle {
  const stem = (name: string) => name.replace(/^\.\/|\.[cm]?[jt]s$/g, '');
  const wanted = new Set(files.filter(({ name }) => name === entry));
  if (wanted.size === 0) throw new InputError(`This page has no file ${quoted(entry)}.`);
  const starts: FileStarts = [];
  let code = '';
  for (const file of wanted) {
    const { code: script, program } = parsed(file);
    const imports: [string, string][] = [];
    for (const [called, line] of importsIn(program)) {
      const found =
        files.find(({ name }) => name === file.imports[called]) ??
        files.find(({ name }) => stem(name) === stem(called));
      if (found !== undefined) wanted.add(found);
      if (found !== undefined) imports.push([called, found.name]);
      // A package may ask for something of Node's, and do without.
      else if (!file.library) {
        const held = listed(['dicesim', ...files.flatMap((each) => (each === file || each.library ? [] : each.name))]);
        throw new InputError(`${file.name}:${line}: This page cannot import ${quoted(called)}. It holds only ${held}.`);
      }
    }
    const above = code.split('\n').length - 1;
    starts.push([file.name, above]);
    const head = `__define(${JSON.stringify(file.name)},${JSON.stringify(imports)},function(exports,require,module){`;
    code += `${head}${withTicks(script, program, above)}\n});\n`;
  }
  const inputs = [...wanted].map(({ name, text }) => ({ path: name, sha256: sha256(text) }));
  const id = sha256(inputs.map((input) => input.sha256).join());
  return { id, path: entry, code, sourceMap: JSON.stringify(starts), inputs, hashes: [] };
}
