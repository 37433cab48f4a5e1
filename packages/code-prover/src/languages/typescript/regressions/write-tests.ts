import type { Variable } from '../../../ir/program.js';
import type { Data, Type } from '../../../ir/types.js';
import type { Regression, SourceFile } from '../../../language.js';
import { replay } from '../replay/replay.js';
import { allowsUndefined, innerOf } from '../types/shapes.js';
import type { ScriptUnit } from '../unit.js';
import { Printer } from './claims.js';
import { freeName, TestFile } from './test-file.js';
import { drawnText, textLiteral, valueText } from './values.js';

type Test = Regression & { source: SourceFile };

const REPLAY_MS = 2000;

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
  if (
    claim ||
    given.some(({ drawn }) => drawn !== undefined) ||
    calls.length !== 1 ||
    !args ||
    args.includes(undefined)
  )
    return undefined;
  const [outcome] = await replay(source, [{ unit, args: args.map((arg) => arg?.value) }], REPLAY_MS, false);
  if (outcome?.kind === 'threw') return 'read';
  if (outcome?.kind !== 'returned') return undefined;
  if (isFlawed(outcome.value) && !mayHoldUndefined(unit.lower().result)) return 'flaw';
  return outcome.value === Infinity || outcome.value === -Infinity ? 'infinity' : 'read';
}

function testText(
  file: TestFile,
  { unit, title, given, calls, claim }: Test,
  symptom?: Awaited<ReturnType<typeof symptomOf>>,
): string {
  const target = file.functionOf(unit as ScriptUnit);
  const [names, taken] = [new Map<Variable, string>(), new Set(file.taken)];
  const nameOf = (variable: Variable): string => {
    if (!names.has(variable)) names.set(variable, freeName(variable.name, taken));
    return names.get(variable) as string;
  };
  const printer = new Printer({ nameOf, callOf: file.callOf, use: file.use });
  // Outside `attempt`, which would take the complaint for a refusal.
  const lines = target.startsWith('exported(') ? [file.check.is(`typeof ${target}`, "'function'")] : [];
  for (const { variable, value, drawn } of given) {
    const text = drawn === undefined ? valueText(value, variable.type) : drawnText(drawn);
    const isWatched = symptom === 'read' && typeof value === 'object' && value !== null;
    lines.push(`const ${nameOf(variable)} = ${isWatched ? `${file.use('strictly')}(${text})` : text};`);
  }
  for (const { result, args } of calls) {
    const call = file.callOf(
      unit,
      args.map((arg) => printer.print(arg)),
    );
    lines.push(
      `const ${nameOf(result)} = attempt(() => ${call});`,
      `if (${nameOf(result)} === ${file.use('rejected')}) return;`,
    );
  }
  const last = calls.map(({ result }) => nameOf(result)).at(-1);
  if (claim) lines.push(file.check.is(printer.print(claim), 'true'));
  else if (symptom === 'flaw') lines.push(file.check.equals(`${file.use('flaws')}(${last})`, '[]'));
  else if (symptom === 'infinity') lines.push(file.check.isNot(`Math.abs(${last})`, 'Infinity'));
  else lines.splice(-2, 2, file.check.returns(/attempt\(.*\)/s.exec(lines.at(-2) ?? '')?.[0] ?? ''));
  return `test(${textLiteral(title)}, () => {\n${lines.map((line) => `  ${line}\n`).join('')}});`;
}

export async function writeTests(location: string, tests: readonly Test[]): Promise<string> {
  const file = new TestFile(location);
  const texts: string[] = [];
  for (const test of tests) texts.push(testText(file, test, await symptomOf(test)));
  return file.text(texts);
}
