import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';

/** The `.gitignore` files that apply in one folder, the outermost first. */
export type Rules = readonly { folder: string; patterns: Ignore }[];

const noPatterns = (): Ignore => ignore({ ignorecase: false, allowRelativePaths: true });
const from = (folder: string, location: string): string => path.relative(folder, location).replaceAll(path.sep, '/');

export function isIgnored(rules: Rules, location: string, isFolder: boolean): boolean {
  const verdicts = rules.map(({ folder, patterns }) => patterns.test(from(folder, location) + (isFolder ? '/' : '')));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** The rules inside `folder`. It is being searched, so a pattern that names it no longer hides what it holds. */
export function enter(outer: Rules, folder: string): Rules {
  const rules = outer.map((rule) => {
    const name = `${from(rule.folder, folder)}/`;
    if (!rule.patterns.ignores(name)) return rule;
    const exception = `!/${name.replace(/[\\*?[\]]/g, '\\$&')}`;
    return { ...rule, patterns: noPatterns().add(rule.patterns).add(exception) };
  });
  const file = path.join(folder, '.gitignore');
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return rules;
  return [...rules, { folder, patterns: noPatterns().add(readFileSync(file, 'utf8')) }];
}

/** The rules of the folders above `folder`, up to the root of its repository or, outside one, up to `cwd`. */
export function rulesAbove(folder: string, cwd: string): Rules {
  const chain = [folder];
  for (let at = folder; path.dirname(at) !== at; at = path.dirname(at)) chain.push(path.dirname(at));
  const root = chain.findIndex((at) => existsSync(path.join(at, '.git')));
  return chain.slice(1, 1 + (root >= 0 ? root : chain.indexOf(cwd))).reduceRight(enter, []);
}
