import path from 'node:path';
import type { Unit, Variable } from '../../../ir/program.js';
import type { Data, Type } from '../../../ir/types.js';
import type { Regression, SourceFile } from '../../../language.js';
import { replay } from '../replay/replay.js';
import { allowsUndefined, innerOf } from '../types/shapes.js';
import type { ScriptUnit } from '../unit.js';
import { Printer } from './claims.js';
import { HELPERS, type Helper } from './helpers.js';
import { exportPathOf, specifierFor } from './imports.js';
import { IDENTIFIER, memberText, textLiteral, valueText } from './values.js';

type Test = Regression & { source: SourceFile };

const TAKEN = `arguments await class default eval export function implements import in interface let new package private
protected public static switch var yield expect test attempt at sum term Array BigInt Math Number`.split(/\s+/);
const REPLAY_MS = 2000;

function freeName(wanted: string, taken: Set<string>): string {
  const base = IDENTIFIER.test(wanted) ? wanted : 'value';
  let name = base;
  for (let count = 2; taken.has(name); count++) name = `${base}${count}`;
  taken.add(name);
  return name;
}

function mayHoldUndefined(type: Type): boolean {
  const inner = innerOf(type);
  const parts = inner.kind === 'record' ? [...inner.fields.values()] : inner.kind === 'array' ? [inner.element] : [];
  return allowsUndefined(type) || parts.some(mayHoldUndefined);
}

function isFlawed(value: Data): boolean {
  if (typeof value === 'object' && value !== null) return [...value.values()].some(isFlawed);
  return value === undefined || Number.isNaN(value);
}

/** How a call that JavaScript lets go wrong in silence can be seen to. */
async function symptomOf({
  source,
  unit,
  given,
  calls,
  claim,
}: Test): Promise<'flaw' | 'infinity' | 'read' | undefined> {
  const args = calls[0]?.args.map((arg) =>
    given.find(({ variable }) => arg.kind === 'read' && arg.variable === variable),
  );
  if (claim || calls.length !== 1 || !args || args.includes(undefined)) return undefined;
  const [outcome] = await replay(source, [{ unit, args: args.map((arg) => arg?.value) }], REPLAY_MS, false);
  if (outcome?.kind === 'threw') return 'read';
  if (outcome?.kind !== 'returned') return undefined;
  if (isFlawed(outcome.value) && !mayHoldUndefined(unit.lower().result)) return 'flaw';
  return outcome.value === Infinity || outcome.value === -Infinity ? 'infinity' : 'read';
}

class TestFile {
  private readonly helpers = new Set<Helper>();
  private readonly modules = new Map<string, string>();
  private readonly taken = new Set([...TAKEN, ...Object.keys(HELPERS)]);
  private readonly isTyped: boolean;

  constructor(private readonly location: string) {
    this.isTyped = /\.[cm]?tsx?$/.test(location);
  }

  private readonly use = (helper: Helper): string => {
    this.helpers.add(helper);
    return helper;
  };

  private functionOf(unit: ScriptUnit): string {
    const { location, file } = unit.script.source;
    const stem = path
      .basename(location)
      .replace(/\..*/, '')
      .replace(/[^\w$]+(.?)/g, (_, next: string) => next.toUpperCase());
    const module = this.modules.get(location) ?? freeName(`${stem}Module`, this.taken);
    this.modules.set(location, module);
    const members = exportPathOf(unit);
    if (members) return module + members.map(memberText).join('');
    const [root = '', ...rest] = unit.declared.path;
    return `${this.use('exported')}(${module}, ${textLiteral(root)}, ${textLiteral(file)})${rest.map(memberText).join('')}`;
  }

  private readonly callOf = (unit: Unit, args: readonly string[]): string => {
    const { hasRest } = (unit as ScriptUnit).signature;
    const spread = args.map((arg, at) => (hasRest && at === args.length - 1 ? `...${arg}` : arg));
    return `${this.functionOf(unit as ScriptUnit)}(${spread.join(', ')})`;
  };

  test({ unit, title, given, calls, claim }: Test, symptom?: Awaited<ReturnType<typeof symptomOf>>): string {
    const target = this.functionOf(unit as ScriptUnit);
    const [names, taken] = [new Map<Variable, string>(), new Set(this.taken)];
    const nameOf = (variable: Variable): string => {
      if (!names.has(variable)) names.set(variable, freeName(variable.name, taken));
      return names.get(variable) as string;
    };
    const printer = new Printer({ nameOf, callOf: this.callOf, use: this.use });
    // Outside `attempt`, which would take the complaint for a refusal.
    const lines = target.startsWith('exported(') ? [`expect(${target}).toBeTypeOf('function');`] : [];
    for (const { variable, value } of given) {
      const text = valueText(value, variable.type);
      const isWatched = symptom === 'read' && typeof value === 'object' && value !== null;
      lines.push(`const ${nameOf(variable)} = ${isWatched ? `${this.use('strictly')}(${text})` : text};`);
    }
    for (const { result, args } of calls) {
      const call = this.callOf(
        unit,
        args.map((arg) => printer.print(arg)),
      );
      lines.push(
        `const ${nameOf(result)} = attempt(() => ${call});`,
        `if (${nameOf(result)} === ${this.use('rejected')}) return;`,
      );
    }
    const last = calls.map(({ result }) => nameOf(result)).at(-1);
    if (claim) lines.push(`expect(${printer.print(claim)}).toBe(true);`);
    else if (symptom === 'flaw') lines.push(`expect(${this.use('flaws')}(${last})).toEqual([]);`);
    else if (symptom === 'infinity') lines.push(`expect(Math.abs(${last})).not.toBe(Infinity);`);
    else lines.splice(-2, 2, `expect(() => ${/attempt\(.*\)/s.exec(lines.at(-2) ?? '')?.[0]}).not.toThrow();`);
    return `test(${textLiteral(title)}, () => {\n${lines.map((line) => `  ${line}\n`).join('')}});`;
  }

  text(tests: readonly string[]): string {
    const imports = [...this.modules].map(
      ([target, name]) => `import * as ${name} from ${textLiteral(specifierFor(this.location, target))};`,
    );
    const helpers = [...this.helpers].map((helper) => HELPERS[helper].replace(/«(.*?)»/g, this.isTyped ? '$1' : ''));
    // `rejected` is a constant, but no test runs before the file has.
    return `${[[`import { expect, test } from 'vitest';`, ...imports].join('\n'), ...tests, ...helpers].join('\n\n')}\n`;
  }
}

export async function writeTests(location: string, tests: readonly Test[]): Promise<string> {
  const file = new TestFile(location);
  const texts: string[] = [];
  for (const test of tests) texts.push(file.test(test, await symptomOf(test)));
  return file.text(texts);
}
