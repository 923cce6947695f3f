// Writes the real output of the manual's commands into its pages: npm run docs [-- page.md ...]
//
// Each page runs from top to bottom in an empty folder of its own. A block such as ```ts summit.ts is saved there under
// that name. In a ```console block, each `$ sim ...` line is run, and the lines below it are its output, in which a
// line of `…` stands for lines left out. A page is up to date when this changes nothing, which test/docs checks.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
const GAP = '…';

export const pages = () =>
  ['README.md', ...readdirSync(join(ROOT, 'docs'), { recursive: true }).map((name) => `docs/${name}`)]
    .filter((path) => path.endsWith('.md'))
    .map((path) => path.replaceAll('\\', '/'))
    .sort();

export const read = (path) => readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n');

export async function inEmptyFolder(work) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'dicesim-docs-')));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The standard output of `sim ...` or `printf '...' | sim ...`, which must succeed. */
function outputOf(command, cwd) {
  const [, typed = '', rest] = command.match(/^(?:printf '([^']*)' \| )?sim (.*)$/) ?? [];
  if (rest === undefined) throw new Error(`Not a command of sim: ${command}`);
  const words = rest.match(/(?:'[^']*'|\S)+/g).map((word) => word.replaceAll("'", ''));
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(ROOT, 'dist/cli/main.js'), ...words], {
    cwd,
    input: typed.replaceAll('\\n', '\n'),
    env: { ...process.env, SIM_QUEUE: '', NO_COLOR: '1' },
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${command} ended with status ${status}:\n${stderr}`);
  return stdout.trimEnd().split(/ *\r?\n/);
}

/** Where in `lines`, from `start` on, `line` stands or, if it was reworded, the line with most words in common. */
function placeOf(line, lines, start) {
  if (lines.includes(line, start)) return lines.indexOf(line, start);
  const words = new Set(line.split(/ +/));
  const likeness = lines.slice(start).map((other) => {
    const others = new Set(other.split(/ +/));
    return [...others].filter((word) => words.has(word)).length / (words.size + others.size);
  });
  return start + Math.max(0, likeness.indexOf(Math.max(...likeness)));
}

/** The lines of `output`, with gaps where `shown` has them. The speed differs each time, so the one shown stays. */
export function excerpt(shown, output) {
  const isSpeed = (line) => /^Speed {2}/.test(line);
  const lines = output.map((line) => (isSpeed(line) && shown.find(isSpeed)) || line);
  if (!shown.includes(GAP)) return lines;
  const parts = [[]];
  for (const line of shown) line === GAP ? parts.push([]) : parts.at(-1).push(line);

  const kept = [];
  let next = 0;
  for (const [index, part] of parts.entries()) {
    if (part.length === 0) continue;
    const intact = lines.findIndex((_, at) => at >= next && part.every((line, i) => line === lines[at + i]));
    const first = index === 0 ? 0 : intact >= 0 ? intact : placeOf(part[0], lines, next);
    const last = first === intact ? first + part.length - 1 : placeOf(part.at(-1), lines, first);
    if (first > next) kept.push(GAP);
    next = index === parts.length - 1 ? lines.length : last + 1;
    kept.push(...lines.slice(first, next));
  }
  return next < lines.length ? [...kept, GAP] : kept;
}

/** The text of a page, with what its commands print in `folder`. */
export function withRealOutput(page, folder) {
  if (/^\$ sim .*examples\//m.test(page)) cpSync(join(ROOT, 'examples'), join(folder, 'examples'), { recursive: true });
  return page.replace(/^```(\w+) ?(\S*)\n(.*?)^```$/gms, (block, language, file, text) => {
    if (file !== '') writeFileSync(join(folder, file), text);
    if (language !== 'console') return block;
    if (!text.startsWith('$ ')) throw new Error(`A console block must start with "$ sim":\n${block}`);
    const runs = text.split(/^\$ /m).slice(1);
    const told = runs.map((run) => {
      const [command, ...shown] = run.trimEnd().split('\n');
      return [`$ ${command}`, ...excerpt(shown, outputOf(command, folder))].join('\n');
    });
    return `\`\`\`console\n${told.join('\n\n')}\n\`\`\``;
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const path of process.argv.length > 2 ? process.argv.slice(2) : pages()) {
    const page = read(path);
    const fresh = await inEmptyFolder((folder) => withRealOutput(page, folder));
    if (fresh === page) continue;
    writeFileSync(join(ROOT, path), fresh);
    console.log(`Rewrote ${path}. Check that its text still fits the output.`);
  }
}
