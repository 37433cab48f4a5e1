import path from 'node:path';
import type { Storage } from '../files/storage.js';
import type { Language } from '../language.js';
import { languageOf } from '../project.js';

/** Where one version of a file lies. */
export interface Place {
  /** Absolute. */
  location: string;
  /** The folder that holds this version of the project. */
  root: string;
}

const SHAPES_THE_BUILD = /^(?:[tj]sconfig.*\.json|package\.json|go\.mod|Cargo\.toml)$|\.(?:inc|inl|def)$/;

/** Tells whether two files have the same code around them, for what they use in ways that are not followed. */
export class Surroundings {
  private readonly listings = new Map<string, Map<string, string>>();

  constructor(private readonly storage: Storage) {}

  areSame(old: Place, next: Place, language: Language): boolean {
    if (old.root === next.root) return true;
    const [before, after] = [old, next].map(({ location, root }) =>
      [...this.listingOf(root, language)].filter(([file]) => file !== path.relative(root, location)),
    );
    return `${before}` === `${after}`;
  }

  private listingOf(root: string, language: Language): Map<string, string> {
    const key = `${language.name} ${root}`;
    if (!this.listings.has(key)) {
      const found = this.storage.digestsUnder(
        root,
        (name) => languageOf(name) === language || SHAPES_THE_BUILD.test(name),
      );
      this.listings.set(key, new Map(found.map(([location, digest]) => [path.relative(root, location), digest])));
    }
    return this.listings.get(key) as Map<string, string>;
  }
}
