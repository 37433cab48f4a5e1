import { statSync } from 'node:fs';
import path from 'node:path';

function kindAt(location: string): 'file' | 'folder' | undefined {
  try {
    return statSync(location).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}

async function expand(given: string, cwd: string): Promise<string[]> {
  const kind = kindAt(path.resolve(cwd, given));
  if (kind === 'file' || (!kind && !/[*?[{]/.test(given))) return [given];
  const { glob } = await import('tinyglobby');
  const options = { ignore: ['**/node_modules/**'], expandDirectories: false, caseSensitiveMatch: kind !== 'folder' };
  const found = kind
    ? (await glob('**/*.isl', { ...options, cwd: path.resolve(cwd, given) })).map((file) =>
        path.posix.join(given.split(path.sep).join('/'), file),
      )
    : (await glob(given, { ...options, cwd })).filter((file) => /\.isl$/i.test(file));
  return found.length > 0 ? found.sort() : [kind ? path.join(given, '*.isl') : given];
}

/** Files stay as given; folders and globs become their `.isl` files. What matches nothing stays too, to be reported as missing. */
export async function findSpecFiles(paths: readonly string[], cwd: string): Promise<string[]> {
  const files = (await Promise.all(paths.map((given) => expand(given, cwd)))).flat();
  return [...new Set(files)];
}
