import { isScalar, isSequence, type Value } from '@isl-lang/input-gen/internal/values';
import type { Expectation } from '../../../trials/runtime.js';
import { TestFile } from '../regressions/test-file.js';
import { drawnText, memberText, objectText, textLiteral } from '../regressions/values.js';
import type { ScriptUnit } from '../unit.js';
import { memberOf } from './members.js';

function expectedText({ check }: TestFile, value: Value): string {
  return drawnText(value, {
    special: (part, inner) => {
      if (part.kind === 'atom') return part.type === 'Date' ? undefined : check.anything();
      return check.having(objectText(part.entries.map(([key, field]) => [String(key), inner(field)])));
    },
  });
}

function testText(file: TestFile, { unit, source, title, args, expected, changed }: Expectation): string {
  const made = (value: Value): string =>
    drawnText(value, {
      special: (part, inner) =>
        part.kind === 'atom'
          ? undefined
          : `new (${file.exported(source, part.name ?? '')})(${part.entries.map(([, arg]) => inner(arg)).join(', ')})`,
    });
  const given = args.map((arg, at) => (changed.includes(at) ? `argument${at + 1}` : made(arg)));
  const { role, member = '' } = memberOf(unit as ScriptUnit) ?? {};
  const callee = !role
    ? file.functionOf(unit as ScriptUnit)
    : role === 'constructor'
      ? `new (${file.exported(source, member)})`
      : `${given[0]}${memberText(member)}`;
  const direct = role === 'get' ? callee : `${callee}(${given.slice(role === 'method' ? 1 : 0).join(', ')})`;
  const value = expected.kind === 'returned' ? expected.value : expected.yielded;
  const items = isSequence(value) && value.kind === 'iterator' ? value.items : undefined;
  const last = items?.at(-1);
  const isCut = !isScalar(last) && last.kind === 'atom' && last.type === 'more';
  const kept = items?.slice(0, isCut ? -1 : undefined);
  const call = kept
    ? `await ${file.use('firstOf')}(${direct}, ${kept.length + Number(!isCut)})`
    : `${expected.isAsync ? 'await ' : ''}${direct}`;
  const outcome =
    expected.kind === 'returned'
      ? file.check.equals(call, expectedText(file, kept ? { kind: 'list', items: kept } : value))
      : file.check.equals(
          `await ${file.use('kindThrownBy')}(async () => ${call})`,
          `[${[expected.exception, expected.code ?? []].flat().map(textLiteral).join(', ')}]`,
        );
  const lines = [
    ...changed.map((at) => `const ${given[at]} = ${made(args[at])};`),
    outcome,
    ...changed.map((at) => file.check.equals(`${given[at]}`, expectedText(file, expected.args[at]))),
  ];
  return `test(${textLiteral(title)}, ${outcome.includes('await ') ? 'async ' : ''}() => {\n${lines.map((line) => `  ${line}\n`).join('')}});`;
}

export function writeTests(location: string, tests: readonly Expectation[]): string {
  const file = new TestFile(location);
  return file.text(tests.map((test) => testText(file, test)));
}
