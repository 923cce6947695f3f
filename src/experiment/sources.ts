import { InputError } from '../engine/errors.js';
import type { Game } from '../engine/game.js';
import { cached } from '../engine/memo.js';
import { isObject } from '../engine/plain-data.js';
import type { Strategy } from '../engine/strategy.js';
import { builtInGames } from '../strategies/catalogue.js';
import type { Bundle, CodeHost, Guard } from './code-host.js';
import { whyNotGame, whyNotStrategy } from './shapes.js';

const OBJECT = 'object-';

/** A game or strategy that a program passed as an object lives on its thread only, and no record can point to it. */
export const isObjectId = (id: string): boolean => id.startsWith(OBJECT);

function definitionIn(exported: unknown): unknown {
  if (!isObject(exported) || 'setup' in exported) return exported;
  const definitions = Object.values(exported).filter((value) => isObject(value) && 'setup' in value);
  return exported.default ?? (definitions.length === 1 ? definitions[0] : undefined);
}

/** The code of a run, by id: a built-in game's name, a bundle's hash, or the number of an object. */
export class Sources {
  readonly bundles: Bundle[] = [];
  readonly guard: Guard;
  private readonly loaded = new Map<string, unknown>();
  private objects = 0;

  constructor(
    readonly host: CodeHost,
    bundles: readonly Bundle[] = [],
  ) {
    this.guard = host.guard(this);
    for (const bundle of bundles) this.addBundle(bundle);
  }

  get hasObjects(): boolean {
    return this.objects > 0;
  }

  get hasUserCode(): boolean {
    return this.hasObjects || this.bundles.length > 0;
  }

  has(id: string): boolean {
    return Object.hasOwn(builtInGames, id) || this.loaded.has(id) || this.bundle(id) !== undefined;
  }

  bundle(id: string): Bundle | undefined {
    return this.bundles.find((bundle) => bundle.id === id);
  }

  addBundle(bundle: Bundle): string {
    if (this.bundle(bundle.id) === undefined) this.bundles.push(bundle);
    return bundle.id;
  }

  async addFile(path: string): Promise<string> {
    return this.addBundle(await this.host.bundle(path));
  }

  addObject(definition: unknown): string {
    const builtIn = Object.keys(builtInGames).find((name) => builtInGames[name] === definition);
    if (builtIn !== undefined) return builtIn;
    const id = OBJECT + ++this.objects;
    this.loaded.set(id, definition);
    return id;
  }

  /** What the file exports, unchecked. */
  definition(id: string): unknown {
    if (Object.hasOwn(builtInGames, id)) return builtInGames[id];
    const bundle = this.bundle(id);
    if (bundle === undefined) return this.loaded.get(id);
    return cached(this.loaded, id, () => this.guard.run(() => definitionIn(this.host.evaluate(bundle))));
  }

  game(id: string): Game {
    return this.checked(id, whyNotGame) as Game;
  }

  /** A game's code, as far as it is known: of one that has no file, only its `setup`. */
  gameText(id: string): string {
    return this.bundle(id)?.code ?? String(this.game(id).setup);
  }

  strategy(id: string): Strategy {
    const strategy = this.checked(id, whyNotStrategy);
    if (typeof strategy !== 'function') return strategy as Strategy;
    return { name: /^(\w*_)?default$/.test(strategy.name) ? '' : strategy.name, setup: () => strategy as never };
  }

  /** What to call a strategy that has no name of its own. */
  fallbackName(id: string): string {
    return (this.bundle(id)?.path ?? id.replace(OBJECT, 'strategy-')).replace(/^.*[\\/]|\.\w+$/g, '');
  }

  private checked(id: string, whyNot: (definition: unknown) => string | undefined): unknown {
    const definition = this.definition(id);
    const problem = whyNot(definition);
    if (problem === undefined) return definition;
    const path = this.bundle(id)?.path;
    throw new InputError(path === undefined ? problem : `${this.host.shownPath(path)}: ${problem}`);
  }
}
