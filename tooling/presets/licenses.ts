import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Options } from 'tsup';

type Plugin = NonNullable<Options['esbuildPlugins']>[number];

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENSE_FILE = /^(licen[cs]e|copying|notice)/i;

function noticeOf(folder: string): string {
  const { name, version } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => LICENSE_FILE.test(file));
  if (files.length === 0) throw new Error(`${name} has no licence file to ship, so it cannot be inlined`);
  return [`${name} ${version}`, ...files.map((file) => readFileSync(path.join(folder, file), 'utf8').trim())].join(
    '\n\n',
  );
}

/** Adds the licences of the inlined third-party packages to the build's output. */
export function shipLicenses(): Plugin {
  return {
    name: 'ship-licenses',
    setup(build) {
      build.initialOptions.metafile = true;
      build.onEnd(({ metafile, outputFiles }) => {
        const folders = new Set(
          Object.keys(metafile?.inputs ?? {}).flatMap((input) => PACKAGE_FOLDER.exec(input)?.[0] ?? []),
        );
        if (folders.size === 0) return;
        const text = `${[...folders]
          .map(noticeOf)
          .sort()
          .join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
        // pnpm packs the root LICENSE only into packages that have no file with a name like it.
        const file = path.resolve(build.initialOptions.outdir ?? 'dist', 'THIRD-PARTY-NOTICES.txt');
        outputFiles?.push({ path: file, text, contents: Buffer.from(text), hash: '' });
      });
    },
  };
}
