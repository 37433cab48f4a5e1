import { cpSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const PACKAGES = fileURLToPath(new URL('../../packages', import.meta.url));

/** Copies the matching files and folders of each named package's `dist` into `outDir`. */
export function copyAssets(assets: Record<string, RegExp>, outDir: string): void {
  for (const [name, pattern] of Object.entries(assets)) {
    const dist = path.join(PACKAGES, name, 'dist');
    const files = readdirSync(dist).filter((file) => pattern.test(file));
    if (files.length === 0) throw new Error(`nothing in ${dist} matches ${pattern}`);
    for (const file of files) {
      // All assets share one folder, so two of the same name must stop the build.
      cpSync(path.join(dist, file), path.join(outDir, file), { recursive: true, force: false, errorOnExist: true });
    }
  }
}
