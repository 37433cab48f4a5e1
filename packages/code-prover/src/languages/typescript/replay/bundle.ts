import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Loader, type Plugin, stop } from 'esbuild';
import type { SourceFile } from '../../../language.js';
import { findImport } from '../source/imports.js';

const SOURCES = /\.[cm]?[jt]sx?$/i;

function readSource(location: string): SourceFile | undefined {
  try {
    return { file: location, location, text: new TextDecoder().decode(readFileSync(location)) };
  } catch {
    return undefined;
  }
}

function loaderFor(location: string): Loader {
  return /tsx$/i.test(location) ? 'tsx' : /ts$/i.test(location) ? 'ts' : 'jsx';
}

/** The project's own files go through `textOf`. Packages stay where they are, and Node loads them. */
function projectFiles(textOf: (source: SourceFile) => string): Plugin {
  return {
    name: 'project files',
    setup(bundler): void {
      bundler.onResolve({ filter: /./ }, async ({ path: specifier, importer, kind, resolveDir, pluginData }) => {
        if (pluginData) return undefined;
        if (kind === 'entry-point') return { path: specifier };
        const own = findImport(readSource, importer, specifier);
        if (own) return { path: own.location };
        if (isBuiltin(specifier)) return { external: true };
        const found = await bundler.resolve(specifier, { importer, kind, resolveDir, pluginData: true });
        if (found.errors.length > 0) return { external: true };
        if (!found.path.split(path.sep).includes('node_modules')) return { path: found.path };
        return { path: kind.startsWith('require') ? found.path : pathToFileURL(found.path).href, external: true };
      });
      bundler.onLoad({ filter: /./ }, ({ path: location }) => {
        const source = SOURCES.test(location) ? readSource(location) : undefined;
        return source && { contents: textOf(source), loader: loaderFor(location) };
      });
    },
  };
}

let builds = 0;

/** Compiles a file and its relative imports to one ES module. Types are not checked. */
export async function bundle(entry: string, outfile: string, textOf: (source: SourceFile) => string): Promise<void> {
  const require = `import { createRequire as $createRequire } from 'node:module';
const require = $createRequire(${JSON.stringify(entry)});`;
  builds++;
  try {
    await build({
      entryPoints: [entry],
      outfile,
      bundle: true,
      format: 'esm',
      platform: 'node',
      target: `node${process.versions.node}`,
      // As Node itself resolves a package.
      mainFields: ['main'],
      conditions: [],
      keepNames: true,
      treeShaking: false,
      banner: { js: require },
      logLevel: 'silent',
      plugins: [projectFiles(textOf)],
    });
  } finally {
    // esbuild would keep a process of its own running.
    if (--builds === 0) await stop();
  }
}
