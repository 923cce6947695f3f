import { InputError } from '../../engine/errors.js';
import { limits } from '../../engine/limits.js';
import { decodeText } from '../decode-text.js';
import { causeOf, readAtMost } from '../record/files.js';

export const tooLarge = (path: string): InputError =>
  new InputError(
    `${path} is past the limit of ${limits.experimentBytes / 1e6} MB for an experiment file, with its aliases expanded.`,
  );

function bytesOf(path: string): Buffer {
  try {
    return readAtMost(path, limits.experimentBytes + 1);
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${causeOf(error)}.`);
  }
}

/** Comments become spaces, so that every line and column stays where it was. */
function withoutJsonComments(text: string): string {
  const stringOrComment = /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\/\/.*|\/\*[\s\S]*?\*\//g;
  return text.replace(stringOrComment, (found) => (found.startsWith('/') ? found.replace(/./g, ' ') : found));
}

/** The text of an experiment file, however it was saved, in a form that a YAML parser reads. */
export function readExperimentText(path: string): string {
  const bytes = bytesOf(path);
  if (bytes.length > limits.experimentBytes) throw tooLarge(path);
  const text = decodeText(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/\r+\n|\r/g, '\n')
    .replaceAll('\u00a0', ' ')
    // Text copied from a page or a chat often comes with its Markdown fence.
    .replace(/^```\w* *$/gm, '')
    // Old Windows tools end a file with Ctrl-Z.
    .replace(/\cZ\s*$/, '');
  if (text.includes('\0'))
    throw new InputError(`${path} is not a text file. An experiment is written in YAML or JSON.`);
  const isJson = /\.json[c5]?$/i.test(path) || /^\s*(\{|\/[/*])/.test(text);
  return isJson ? withoutJsonComments(text).replaceAll('\t', ' ') : text;
}
