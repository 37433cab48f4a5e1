import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Clause } from './clause-list.js';
import { type Diagnostic, diagnostic, hasErrors } from './diagnostics.js';
import { LIMITS } from './limits.js';
import { link } from './meaning/link.js';
import type { Spec } from './meaning/model.js';
import { ModuleLoader, type ReadFile } from './meaning/modules.js';
import { parse, startOf } from './parse.js';

export interface SpecReading {
  /** Absent if any diagnostic is an error, so that a damaged spec cannot be checked by mistake. */
  spec?: Spec;
  /** The clauses written in the file itself, as far as it could be read. */
  clauses: Clause[];
  diagnostics: Diagnostic[];
  /** The text of each file that was read, for code frames. */
  sources: { file: string; text: string }[];
}

export interface ParseOptions {
  /** Names the text in spans, and anchors its imports. */
  file?: string;
  /** Supplies imported files. Without it, every import is missing. */
  read?: ReadFile;
  /** The names of the functions that the user supplies. */
  functions?: Iterable<string>;
  /** The caller runs the scenarios, so they are not named among the blocks that are not checked. */
  runsScenarios?: boolean;
}

export interface LoadOptions extends Pick<ParseOptions, 'functions' | 'runsScenarios'> {
  /** Paths are relative to this folder, both those given and those in spans. */
  cwd?: string;
  /** Stands in for the file's text; imports still come from disk. */
  content?: string;
  /** Follows no imports and resolves no names, and so returns no `spec`. */
  syntaxOnly?: boolean;
}

const MAX_BYTES_PER_CHARACTER = 3;

function withoutRepeats(diagnostics: Diagnostic[]): Diagnostic[] {
  const unique = new Map(
    diagnostics.map((found) => [`${found.span.file}:${found.span.start}:${found.message}`, found]),
  );
  const files = [...new Set(diagnostics.map(({ span }) => span.file))];
  return [...unique.values()].sort(
    (a, b) => files.indexOf(a.span.file) - files.indexOf(b.span.file) || a.span.start - b.span.start,
  );
}

/** Reads a spec from text and resolves its names. Touches no file. */
export function parseSpec(text: string, options: ParseOptions = {}): SpecReading {
  const { file = 'spec.isl', read = (): undefined => undefined, functions = [], runsScenarios = false } = options;
  const diagnostics: Diagnostic[] = [];
  const loader = new ModuleLoader(read, diagnostics);
  const root = loader.load(file, text);
  const modules = [...loader.modules.values()];
  const ofNames: Diagnostic[] = [];
  const spec = link(root, modules, { functions, runsScenarios }, ofNames);
  // Where a declaration may have been lost, warnings about its uses would be noise.
  const isDamaged = diagnostics.some(
    ({ severity, code }) => severity === 'error' && code !== 'duplicate-name' && code !== 'misspelt-block',
  );
  const all = withoutRepeats([...diagnostics, ...ofNames.filter(({ severity }) => severity === 'error' || !isDamaged)]);
  return {
    spec: hasErrors(all) ? undefined : spec,
    clauses: [...root.clauses.values()],
    diagnostics: all,
    sources: spec.sources,
  };
}

function readFromDisk(file: string): ReturnType<ReadFile> {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return new Error('it is not a file');
    if (stats.size > LIMITS.fileLength * MAX_BYTES_PER_CHARACTER)
      return new Error(`it is longer than ${LIMITS.fileLength} characters`);
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (thrown) {
    const { code } = thrown as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    return new Error(code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'it is not UTF-8; save it as UTF-8' : code);
  }
}

/** Reads a spec and its imports from disk. */
export function loadSpec(specPath: string, options: LoadOptions = {}): SpecReading {
  const cwd = path.resolve(options.cwd ?? '.');
  const file = path.relative(cwd, path.resolve(cwd, specPath)).split(path.sep).join('/');
  const read: ReadFile = (relative: string): ReturnType<ReadFile> => readFromDisk(path.resolve(cwd, relative));
  const text = options.content ?? read(file);
  if (typeof text !== 'string') {
    const message = `cannot read ${file}: ${text?.message ?? 'there is no such file'}`;
    return { clauses: [], diagnostics: [diagnostic('unreadable-file', message, startOf(file))], sources: [] };
  }
  if (!options.syntaxOnly) return parseSpec(text, { ...options, file, read });
  const { clauses, diagnostics } = parse(text, file);
  return { clauses, diagnostics, sources: [{ file, text }] };
}
