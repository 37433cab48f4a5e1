import { statSync } from 'node:fs';
import path from 'node:path';
import type { ContractPart } from '@isl-lang/code-prover/internal';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { inProject } from './current-specs.js';
import { fingerprintOf, spellingOf, type Term } from './term.js';

export type CodeTerm = Term & Pick<ContractPart, 'clauses'> & { writtenFingerprints(): string[] };

export interface Code {
  /** The terms of each source file that has a directive. */
  files: Map<string, CodeTerm[]>;
  /** By file or folder, why it could not be read. */
  damaged: Map<string, PipelineError>;
  /** Those of the paths that name a source file, and so no spec. */
  sources: Set<string>;
  /** Those of the paths that lead to a directive, or may. */
  fruitful: Set<string>;
}

export const NO_CODE: Code = { files: new Map(), damaged: new Map(), sources: new Set(), fruitful: new Set() };

const KINDS = new Map([
  ['requires', 'precondition'],
  ['ensures', 'postcondition'],
  ['invariant', 'invariant'],
  ['signature', 'signature'],
]);

function termOf(file: string, { name, owner, text, form, writtenForms, location, clauses }: ContractPart): CodeTerm {
  // `implements` lets a proof assume the types that the spec gives the inputs.
  const narrows = name === 'requires' || name === 'implements';
  const term = { kind: KINDS.get(name) ?? 'directive', owner, text, location, clauses, narrows, mentions: [] };
  return {
    ...term,
    fingerprint: fingerprintOf(term, [file, spellingOf(term), form]),
    writtenFingerprints: (): string[] => writtenForms().map((each) => fingerprintOf(term, [file, each])),
  };
}

function kindAt(location: string): 'folder' | 'file' | undefined {
  try {
    return statSync(location).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}

/** The contracts under `paths`, and in the sealed files even if git now ignores them. */
export async function readCode(cwd: string, paths: readonly string[], sealedFiles: readonly string[]): Promise<Code> {
  // A project that seals only specs does not pay for loading this.
  const { mayHoldDirective, readContracts, searchFolder } = await import('@isl-lang/code-prover/internal');
  const { SOURCE_EXTENSIONS } = await import('@isl-lang/code-prover');
  const isSource = (name: string): boolean => SOURCE_EXTENSIONS.includes(path.extname(name).toLowerCase());
  const code: Code = { files: new Map(), damaged: new Map(), sources: new Set(), fruitful: new Set() };
  const filesAt = (given: string): string[] => {
    const location = path.resolve(cwd, given);
    const kind = kindAt(location);
    if (kind !== 'folder') {
      if (isSource(given)) code.sources.add(given);
      return kind && isSource(given) ? [location] : [];
    }
    try {
      return searchFolder(location, cwd, isSource).filter((file) => mayHoldDirective(file));
    } catch (thrown) {
      const { path: folder = location, code: why } = thrown as NodeJS.ErrnoException;
      code.damaged.set(given, createError('config_error', `cannot read ${inProject(folder, cwd)}: ${why}`));
      return [];
    }
  };
  const found = new Map(
    [...paths, ...sealedFiles].map((given) => [given, filesAt(given).map((file) => inProject(file, cwd))]),
  );
  for (const [file, reading] of await readContracts([...new Set([...found.values()].flat())].sort(), cwd)) {
    if ('fault' in reading)
      code.damaged.set(file, createError('spec_error', `${file}: ${reading.fault}`, { location: reading.location }));
    else if (reading.parts.length > 0)
      code.files.set(
        file,
        reading.parts.map((part) => termOf(file, part)),
      );
  }
  for (const [given, files] of found)
    if ([given, ...files].some((file) => code.files.has(file) || code.damaged.has(file))) code.fruitful.add(given);
  return code;
}
