import { readdirSync } from 'node:fs';
import path from 'node:path';
import { enter, isIgnored, type Rules, rulesAbove } from './gitignore.js';

const NEVER_SEARCHED = new Set(['.git', 'node_modules']);
/** They hold no function's body, and a compiler copies the comments into them. */
const DECLARATIONS = /\.d\.(?:\w+\.)?[cm]?ts$/i;

/** The wanted files under an absolute `folder` that git does not ignore. Like git, it follows no link to a folder. */
export function searchFolder(folder: string, cwd: string, isWanted: (name: string) => boolean): string[] {
  const search = (at: string, outer: Rules): string[] => {
    const rules = enter(outer, at);
    const entries = readdirSync(at, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    return entries.flatMap((entry): string[] => {
      const { name } = entry;
      const [location, isFolder] = [path.join(at, name), entry.isDirectory()];
      const isTaken = isFolder ? !NEVER_SEARCHED.has(name) : isWanted(name) && !DECLARATIONS.test(name);
      if (!isTaken || isIgnored(rules, location, isFolder)) return [];
      return isFolder ? search(location, rules) : [location];
    });
  };
  return search(folder, rulesAbove(folder, cwd));
}
