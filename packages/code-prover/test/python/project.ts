import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';
import { DISK } from '../../src/files/storage.js';
import type { Unit } from '../../src/ir/program.js';
import type { Data } from '../../src/ir/types.js';
import { Unsupported } from '../../src/ir/unsupported.js';
import type { Module, Outcome, SourceFile } from '../../src/language.js';
import { python } from '../../src/languages/python/index.js';
import type { Ending } from '../../src/symbolic/concrete.js';

const scratch = mkdtempSync(path.join(tmpdir(), 'isl-python-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export interface Opened {
  root: string;
  source: SourceFile;
  module: Module;
  unit(name: string): Unit;
}

/** Writes the files into a new folder, and opens the first. */
export async function open(given: string | Record<string, string>): Promise<Opened> {
  const files = typeof given === 'string' ? { 'main.py': given } : given;
  const root = mkdtempSync(path.join(scratch, 'project-'));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), text);
  }
  const read = (location: string): SourceFile | undefined =>
    existsSync(location)
      ? { file: path.relative(root, location), location, text: readFileSync(location, 'utf8') }
      : undefined;
  const source = read(path.join(root, Object.keys(files)[0] as string)) as SourceFile;
  const module = (await python.open({ read, realPathOf: DISK.realPathOf })).moduleOf(source);
  const units = new Map(module.units.toReversed().map((unit) => [unit.qualifiedName, unit]));
  const unit = (name: string): Unit => {
    const found = units.get(name);
    if (!found) throw new Error(`no function ${name}: ${JSON.stringify(module.syntaxError)}`);
    return found;
  };
  return { root, source, module, unit };
}

export function refusalOf(unit: Unit): Unsupported | undefined {
  try {
    unit.lower();
    return undefined;
  } catch (thrown) {
    if (thrown instanceof Unsupported) return thrown;
    throw thrown;
  }
}

/** An int that passes as a float has no sign of zero, and nothing in the subset can tell the two zeros apart. */
function withOneZero(value: Data): Data {
  if (value instanceof Map) return new Map([...value].map(([name, field]) => [name, withOneZero(field)]));
  return Array.isArray(value) ? value.map(withOneZero) : value === 0 ? 0 : value;
}

/** What the model and the real code must agree on. */
export function essenceOf(ending: Ending | Outcome): unknown {
  if (ending.kind === 'returned') return { returned: withOneZero(ending.value) };
  if (ending.kind === 'threw') return { threw: ending.exception };
  return ending.kind === 'faulted' ? 'faulted' : ending;
}
