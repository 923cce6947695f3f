import type { Place } from '../compile/refusal.js';
import type { ScopesOf } from '../compile/trace/scope.js';
import type { GameFault } from '../engine/errors.js';

/** A file's hash as it is saved, and with each kind of line ending. */
export interface Hashes {
  saved: string;
  lf: string;
  crlf: string;
}

/** A user's file and all that it imports, as one script. Every thread runs these same bytes, whatever is edited later. */
export interface Bundle {
  /** A hash of the contents of the inputs, and so the same wherever the files are kept and however their lines end. */
  id: string;
  path: string;
  code: string;
  sourceMap: string;
  /** The file itself first. */
  inputs: { path: string; sha256: string }[];
  /** By input. */
  hashes: Hashes[];
}

/** Runs users' code so that whatever goes wrong in it becomes an error that names their file and line. */
export interface Guard {
  /** The work may take any time: only one call of a user's code is limited. A run inside another costs nothing. */
  run<T>(work: () => T): T;
  /** For a fault that was found from outside, and so has no line. */
  fault(cause: string): GameFault;
}

export interface GuardedCode {
  readonly bundles: readonly Bundle[];
  readonly hasUserCode: boolean;
}

/** How Node or a browser gets at users' code. */
export interface CodeHost {
  hasFile(path: string): boolean;
  /** As a person would type it. */
  shownPath(path: string): string;
  bundle(path: string): Promise<Bundle>;
  /** Runs the script, and returns its exports. */
  evaluate(bundle: Bundle): unknown;
  guard(code: GuardedCode): Guard;
  /** Without it, no game is compiled. */
  scopesOf?: ScopesOf;
  /** `file:line`, if that place is in one of these bundles. */
  lineOf?(place: Place, bundles: readonly Bundle[]): string | undefined;
}

export const isCodeFile = (name: string): boolean => /\.[cm]?[jt]s$/i.test(name);
