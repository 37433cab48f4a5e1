import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { searchFolder } from '../files/search.js';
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

  areSame(old: Place, next: Place, language: Language): boolean {
    if (old.root === next.root) return true;
    const [before, after] = [old, next].map(({ location, root }) =>
      [...this.listingOf(root, language)].filter(([file]) => file !== path.relative(root, location)),
    );
    return `${before}` === `${after}`;
  }

  private listingOf(root: string, language: Language): Map<string, string> {
    const key = `${language.name} ${root}`;
    const digestOf = (file: string): string => {
      try {
        return createHash('sha256').update(readFileSync(file)).digest('hex');
      } catch {
        return file;
      }
    };
    if (!this.listings.has(key))
      this.listings.set(
        key,
        new Map(
          searchFolder(root, root, (name) => languageOf(name) === language || SHAPES_THE_BUILD.test(name)).map(
            (file) => [path.relative(root, file), digestOf(file)],
          ),
        ),
      );
    return this.listings.get(key) as Map<string, string>;
  }
}
