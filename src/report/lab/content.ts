/** What a lab page holds of its games. It knows their files by bare names, and no folder. */
import type { Mix } from '../../experiment/experiment.js';
import type { LabSettings, Texts } from '../../experiment/lab-settings.js';

export interface LabFile {
  name: string;
  text: string;
  /** A `script` is CommonJS. */
  kind: 'module' | 'script' | 'json' | 'text';
  /** The names of the files that it imports, by what it calls them. */
  imports: Texts;
  /** It is part of a package, and so not offered for editing. */
  library?: boolean;
}

export interface LabGame {
  id: string;
  title: string;
  /** Where the menu of games lists it. */
  group?: string;
  /** The name of the game's own file. */
  entry: string;
  /** The built-in game that is played in place of that file, until it is edited. */
  builtIn?: string;
  files: LabFile[];
  strategyFiles: string[];
  mixes: Mix[];
  start: LabSettings;
}

export interface LabContent {
  version: string;
  /** The page opens on the first. */
  games: LabGame[];
  /** Seconds that one call of a game's code may take. */
  stepTimeout: number;
  maxStates?: number;
}

/** A file and all that it imports, however indirectly. */
export function filesBehind(files: readonly LabFile[], name: string): LabFile[] {
  const names = new Set([name]);
  const named = (wanted: string) => files.filter((file) => file.name === wanted);
  for (const each of names) for (const next of Object.values(named(each)[0]?.imports ?? {})) names.add(next);
  return [...names].flatMap(named);
}

/** The game with these texts in its files, by name. */
export function withEdits(game: LabGame, texts: Texts): LabGame {
  const isEdited = ({ name, text }: LabFile) => Object.hasOwn(texts, name) && texts[name] !== text;
  if (!game.files.some(isEdited)) return game;
  return {
    ...game,
    builtIn: filesBehind(game.files, game.entry).some(isEdited) ? undefined : game.builtIn,
    files: game.files.map((file) => (isEdited(file) ? { ...file, text: texts[file.name] } : file)),
  };
}

/** The file as it has to be in one folder with all the others. Only the imports that `moves` picks are changed. */
export function besideTheOthers(file: LabFile, moves = (_called: string) => true): LabFile {
  const imports = Object.entries(file.imports).map(([called, name]) => [
    called,
    moves(called) ? `./${name}` : called,
    name,
  ]);
  const moved = new Map(imports.map(([called, now]) => [called, now]));
  const text = file.text.replace(
    /(?<=\b(?:from|import|require)\s*\(?\s*)(['"])(.*?)\1/g,
    (whole, quote: string, written: string) => {
      const now = moved.get(written.replaceAll('\\\\', '\\'));
      return now === undefined || now === written ? whole : quote + now.replaceAll(quote, `\\${quote}`) + quote;
    },
  );
  return { ...file, text, imports: Object.fromEntries(imports.map(([, now, name]) => [now, name])) };
}

export const EXPERIMENT_FILE = 'experiment.yaml';

/** The page's compiler would drop a namespace without a word. */
export function namespaceIn(text: string): { line: number; message: string } | undefined {
  const line = text.split('\n').findIndex((each) => /^(export )?namespace [\w.]+ *\{/.test(each)) + 1;
  return line === 0 ? undefined : { line, message: 'A lab page cannot run a namespace. Make it an object, or a file.' };
}
