import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import path from 'node:path';
import { NOT_A_FILE, type Problem, unreadable } from './problems.js';

const TRACE_NAME = /\.(?:jsonl?|ndjson)$/i;

export interface TraceFiles {
  /** In code-unit order, relative to the trace folder, with `/` between folders. */
  files: string[];
  /** Leads from a name in `files` to its path. */
  pathOf: (file: string) => string;
  problems: [file: string, problem: Problem][];
}

function isTraceName(name: string): boolean {
  return TRACE_NAME.test(name) && name.toLowerCase() !== 'index.json';
}

function walk(traceDir: string): TraceFiles {
  const prefix = path.join(traceDir, path.sep);
  const found: TraceFiles = { files: [], pathOf: (file) => prefix + file, problems: [] };
  const visited = new Set<string>();
  const attempt = <T>(file: string, read: (path: string) => T): T | undefined => {
    try {
      return read(found.pathOf(file));
    } catch (thrown) {
      found.problems.push([file, unreadable(thrown as NodeJS.ErrnoException)]);
      return undefined;
    }
  };
  const listOnce = (folder: string): Dirent[] => {
    const real = realpathSync.native(folder);
    if (visited.has(real)) return [];
    visited.add(real);
    return readdirSync(folder, { withFileTypes: true });
  };
  const folders = [''];
  for (const folder of folders) {
    for (const entry of attempt(folder, listOnce) ?? []) {
      const file = folder + entry.name;
      const target = entry.isSymbolicLink() ? attempt(file, (link) => statSync(link)) : entry;
      if (target?.isDirectory()) folders.push(`${file}/`);
      else if (!target || !isTraceName(entry.name)) continue;
      else if (target.isFile()) found.files.push(file);
      else found.problems.push([file, NOT_A_FILE]);
    }
  }
  found.files.sort();
  return found;
}

/** `traceDir` may also be a single file, whatever its name. */
export function findTraceFiles(traceDir: string): TraceFiles {
  const single: TraceFiles = { files: [], pathOf: () => traceDir, problems: [] };
  let stats: Stats;
  try {
    stats = statSync(traceDir);
  } catch (thrown) {
    return { ...single, problems: [['', unreadable(thrown as NodeJS.ErrnoException)]] };
  }
  if (stats.isDirectory()) return walk(traceDir);
  return stats.isFile() ? { ...single, files: [path.basename(traceDir)] } : { ...single, problems: [['', NOT_A_FILE]] };
}
