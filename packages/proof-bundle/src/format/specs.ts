import * as z from 'zod';
import { BundleError } from '../error.js';
import { decode, jsonBytes } from './bytes.js';
import { numberedName, SPEC_INDEX } from './layout.js';

/** Specs and all that they import, under their names in the project. */
export interface BundleSpecs {
  roots: readonly string[];
  sources: readonly { file: string; text: string }[];
}

const indexSchema = z.object({
  roots: z.array(z.string()),
  sources: z.array(z.object({ file: z.string(), path: z.string() })),
});

export function specFiles({ roots, sources }: BundleSpecs): [string, Buffer][] {
  // Two specs that import one file each bring it along.
  const texts = new Map(sources.map(({ file, text }) => [file, text]));
  const twice = sources.find(({ file, text }) => texts.get(file) !== text);
  if (twice) throw new BundleError(`the spec ${twice.file} is given with two texts`, 'give each source once');
  const absent = roots.find((root) => !texts.has(root));
  if (absent !== undefined) throw new BundleError(`the spec ${absent} has no text`, 'add it to specs.sources');

  const stored = [...texts].map(([file, text], at) => ({ file, text, path: `spec/${numberedName(at + 1, file)}.isl` }));
  return [
    [SPEC_INDEX, jsonBytes({ roots, sources: stored.map(({ file, path }) => ({ file, path })) })],
    ...stored.map(({ path, text }): [string, Buffer] => [path, Buffer.from(text)]),
  ];
}

export async function readSpecs(read: (file: string) => Promise<Buffer>): Promise<BundleSpecs> {
  const index = decode(indexSchema, SPEC_INDEX, await read(SPEC_INDEX));
  const sources: { file: string; text: string }[] = [];
  for (const { file, path } of index.sources) sources.push({ file, text: (await read(path)).toString() });
  return { roots: index.roots, sources };
}
