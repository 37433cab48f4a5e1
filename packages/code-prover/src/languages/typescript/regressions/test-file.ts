import path from 'node:path';
import type { TestFramework } from '@isl-lang/test-runner';
import type { Unit } from '../../../ir/program.js';
import type { SourceFile } from '../../../language.js';
import type { ScriptUnit } from '../unit.js';
import { type Checks, checksFor } from './checks.js';
import { frameworkAt, headerFor } from './header.js';
import { HELPERS, type Helper } from './helpers.js';
import { exportPathOf } from './imports.js';
import { IDENTIFIER, memberText, textLiteral } from './values.js';

const TAKEN = `arguments await class default eval export function implements import in interface let new package private
protected public static switch var yield expect assert it test anything having partOf attempt namespaceOf require at sum term Array BigInt Math Number`.split(
  /\s+/,
);

export function freeName(wanted: string, taken: Set<string>): string {
  const base = IDENTIFIER.test(wanted) ? wanted : 'value';
  let name = base;
  for (let count = 2; taken.has(name); count++) name = `${base}${count}`;
  taken.add(name);
  return name;
}

/** A test file that imports the files under test. */
export class TestFile {
  private readonly helpers = new Set<Helper>();
  private readonly modules = new Map<string, string>();
  readonly taken = new Set([...TAKEN, ...Object.keys(HELPERS)]);
  readonly isTyped: boolean;
  readonly check: Checks;
  private readonly framework: TestFramework;

  constructor(private readonly location: string) {
    this.isTyped = /\.[cm]?tsx?$/.test(location);
    this.framework = frameworkAt(location);
    this.check = checksFor(this.framework, this.use);
  }

  readonly use = (helper: Helper): string => {
    this.helpers.add(helper);
    return helper;
  };

  private moduleOf({ location }: SourceFile): string {
    const stem = path
      .basename(location)
      .replace(/\..*/, '')
      .replace(/[^\w$]+(.?)/g, (_, next: string) => next.toUpperCase());
    const module = this.modules.get(location) ?? freeName(`${stem}Module`, this.taken);
    this.modules.set(location, module);
    return module;
  }

  /** The test fails with advice if the file does not export it. */
  exported(source: SourceFile, name: string): string {
    return `${this.use('exported')}(${this.moduleOf(source)}, ${textLiteral(name)}, ${textLiteral(source.file)})`;
  }

  functionOf(unit: ScriptUnit): string {
    const [{ source }, members] = [unit.script, exportPathOf(unit)];
    if (members) return this.moduleOf(source) + members.map(memberText).join('');
    const [root = '', ...rest] = unit.declared.path;
    return this.exported(source, root) + rest.map(memberText).join('');
  }

  readonly callOf = (unit: Unit, args: readonly string[]): string => {
    const hasRest = (unit as ScriptUnit).declared.node.params.at(-1)?.type === 'RestElement';
    const spread = args.map((arg, at) => (hasRest && at === args.length - 1 ? `...${arg}` : arg));
    return `${this.functionOf(unit as ScriptUnit)}(${spread.join(', ')})`;
  };

  text(tests: readonly string[]): string {
    const helpers = [...this.helpers].map((helper) => HELPERS[helper].replace(/«(.*?)»/g, this.isTyped ? '$1' : ''));
    // `rejected` is a constant, but no test runs before the file has.
    return `${[headerFor(this.location, this.framework, this.modules).join('\n'), ...tests, ...helpers].join('\n\n')}\n`;
  }
}
