import { existsSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';

export function isWithin(folder: string, location: string): boolean {
  const relative = path.relative(folder, location);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** The innermost first. */
export function foldersAbove(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [] : [parent, ...foldersAbove(parent)];
}

/** What has to be copied for a project's tests to run: its repository, or else the outermost package around it. */
export function rootOf(project: string): string {
  const isShared = (folder: string): boolean => isWithin(folder, homedir()) || isWithin(folder, tmpdir());
  const folders = [project, ...foldersAbove(project).filter((folder) => !isShared(folder))];
  const has = (folder: string, name: string): boolean => existsSync(path.join(folder, name));
  return (
    folders.find((folder) => has(folder, '.git')) ??
    folders.findLast((folder) => has(folder, 'package.json') || has(folder, 'pnpm-workspace.yaml')) ??
    project
  );
}
