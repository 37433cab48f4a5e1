import { copyFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { library } from '../../tooling/presets/tsup.ts';
import { GRAMMAR_FOLDER, GRAMMARS } from './src/grammars.ts';

/** The grammars' packages are large and have native code, so only their `.wasm` and licence are shipped. */
async function copyGrammars(): Promise<void> {
  const folder = path.join('dist', GRAMMAR_FOLDER);
  mkdirSync(folder, { recursive: true });
  for (const [name, from] of Object.entries({ ...GRAMMARS, runtime: 'web-tree-sitter' })) {
    copyFileSync(`node_modules/${from}/${path.basename(from)}.wasm`, `${folder}/${name}.wasm`);
    // With 'license' in a file's name, pnpm would leave our own LICENSE out of the package.
    copyFileSync(`node_modules/${from}/LICENSE`, `${folder}/${name}.terms.txt`);
  }
}

export default library({ entry: ['src/index.ts', 'src/javascript.ts', 'src/tree-sitter.ts'], onSuccess: copyGrammars });
