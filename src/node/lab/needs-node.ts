import { SourceMap } from 'node:module';
import { transform } from 'esbuild';

const MARK = '__ofNode_';
const NAMES = ['process', 'Buffer', 'global', 'setImmediate', '__dirname', '__filename', 'require', 'import.meta'];

/** The first use of something that only Node has. A file that first asks `typeof` of a name is taken to cope without. */
export async function useOfNode(
  text: string,
  loader: 'ts' | 'js',
): Promise<{ name: string; line: number } | undefined> {
  // esbuild replaces only the names that the file does not declare itself.
  const define = Object.fromEntries(NAMES.map((name, at) => [name, MARK + at]));
  const { code, map } = await transform(text, { loader, define, sourcemap: 'external', logLevel: 'silent' });
  for (const { 1: at, index } of code.matchAll(new RegExp(`${MARK}(\\d)(?!\\("[^"]*"\\))`, 'g'))) {
    if (code.includes(`typeof ${MARK}${at}`)) continue;
    const before = code.slice(0, index).split('\n');
    const entry = new SourceMap(JSON.parse(map)).findEntry(before.length - 1, before[before.length - 1].length);
    return { name: NAMES[Number(at)], line: 'originalLine' in entry ? entry.originalLine + 1 : 1 };
  }
  return undefined;
}
