import path from 'node:path';
import { folderWith } from '../../../../tooling/support/projects.js';
import { checkOwnership } from '../../src/ir/ownership.js';
import type { Unit } from '../../src/ir/program.js';
import type { Data, Type } from '../../src/ir/types.js';
import { Unsupported } from '../../src/ir/unsupported.js';

import type { Module, Outcome, SourceFile } from '../../src/language.js';
import { typescript } from '../../src/languages/typescript/index.js';
import { Project } from '../../src/project.js';
import type { Ending } from '../../src/symbolic/concrete.js';

export const { dialect } = typescript;

export interface Loaded extends Module {
  cwd: string;
  source: SourceFile;
  unit(qualifiedName: string): Unit;
}

/** Reads the first of the files. */
export async function load(files: Record<string, string>): Promise<Loaded> {
  const cwd = folderWith(files);
  const project = new Project(cwd);
  const source = project.read(path.join(cwd, Object.keys(files)[0] as string)) as SourceFile;
  const module = await project.moduleOf(source, typescript);
  const unit = (name: string): Unit => {
    const found = module.units.find(({ qualifiedName }) => qualifiedName === name);
    if (!found) throw new Error(module.syntaxError?.message ?? `no function ${name}`);
    return found;
  };
  return { ...module, cwd, source, unit };
}

export function refusalOf(unit: Unit): Unsupported | undefined {
  try {
    checkOwnership(unit);
    return undefined;
  } catch (thrown) {
    if (thrown instanceof Unsupported) return thrown;
    throw thrown;
  }
}

/** What must be the same on both sides. The kind of a fault is not, and the model may leave an error's code open. */
export function comparable(ending: Ending, outcome: Outcome): [unknown, unknown] {
  if (ending.kind === 'threw' && outcome.kind === 'threw') return [ending.code ?? outcome.code, outcome.code];
  return ending.kind === 'faulted' && outcome.kind === 'faulted' ? [true, true] : [ending, outcome];
}

export function isUnmodelled(ending: Ending): boolean {
  return ending.kind === 'faulted' && ending.effect === 'unmodelled';
}

const NUMBERS = [
  0,
  1,
  2,
  3,
  -1,
  -0,
  0.5,
  -2.5,
  7,
  33,
  2 ** 31,
  -(2 ** 31) - 1,
  2 ** 53,
  1e308,
  Infinity,
  -Infinity,
  Number.NaN,
];
const SCALARS = {
  bool: [true, false],
  int: [0n, 1n, 2n, -1n, -7n, 5n, 70n],
  float: NUMBERS,
  string: ['', 'a', 'ab', '/a/', 'free', 'constructor', '😀', '\ud800b'],
};

/** A value of the type, among those at which languages tend to differ from mathematics. */
export function sampleOf(type: Type, choose: (count: number) => number): Data {
  const pick = <Item>(items: readonly Item[]): Item => items[choose(items.length)] as Item;
  if (type.kind === 'optional')
    return !type.isAlwaysAbsent && choose(3) > 0
      ? sampleOf(type.inner, choose)
      : pick(type.absences) === 'null'
        ? null
        : undefined;
  if (type.kind === 'array') return Array.from({ length: choose(5) }, () => sampleOf(type.element, choose));
  if (type.kind !== 'record')
    return pick<Data>(type.oneOf ?? (type.kind === 'float' && choose(2) ? NUMBERS.slice(0, 5) : SCALARS[type.kind]));
  const { fields } = pick(type.variants ?? [type]);
  return new Map(
    [...type.fields.keys()].map((name) => [
      name,
      fields.has(name) ? sampleOf(fields.get(name) as Type, choose) : undefined,
    ]),
  );
}

export function chooser(seed: number): (count: number) => number {
  let state = seed;
  return (count) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 12) % count;
  };
}
