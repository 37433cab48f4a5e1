import path from 'node:path';
import type { Regression, SourceFile } from '../../../language.js';
import { descendantsOf } from '../../compiled/file.js';
import type { CompiledUnit } from '../../compiled/front-end.js';
import { type Spelling, writtenTest } from '../../compiled/regressions.js';
import type { Crate } from '../crate.js';
import { hasChild, methodCallOf } from '../source/syntax.js';
import { typesIn } from '../types/types.js';
import { FAULTS } from './driver.js';
import { functionOf, literalOf, localName, stringLiteral } from './spelling.js';

type Test = Regression & { source: SourceFile };

function spellingFor({ signature }: CompiledUnit): Spelling {
  const types = typesIn(signature.result);
  const wide = types.some(({ name }) => name === 'u128') ? 'u128' : 'i128';
  const infix = (symbols: Record<string, string>): Spelling['forms'] =>
    Object.fromEntries(Object.entries(symbols).map(([form, symbol]) => [form, `($1 ${symbol} $2)`]));
  return {
    literal: (value, type) => literalOf(value, type, ''),
    field: (value, name) => `${value}.${name}`,
    forms: {
      ...infix({
        and: '&&',
        or: '||',
        'int.and': '&',
        'int.or': '|',
        'int.xor': '^',
        'int.shiftLeft': '<<',
        'int.shiftRight': '>>',
      }),
      ...infix({ 'int.add': '+', 'int.sub': '-', 'int.mul': '*', 'int.truncDiv': '/', 'int.truncRem': '%' }),
      ...infix({ 'float.add': '+', 'float.sub': '-', 'float.mul': '*', 'float.div': '/', 'float.rem': '%' }),
      ...infix({ 'int.equal': '==', 'int.less': '<', 'int.atMost': '<=' }),
      ...infix({ 'other.equal': '==', 'other.less': '<', 'other.atMost': '<=' }),
      ...{ not: '!$1', conditional: '(if $1 { $2 } else { $3 })', int: `($1${wide})`, 'int.toFloat': '($1 as f64)' },
      wide: `($1${types.some(({ borrows }) => borrows) ? '.clone()' : ''} as ${wide})`,
      ...{
        'float.neg': '(-$1)',
        'float.abs': 'f64::abs($1)',
        'float.isNaN': 'f64::is_nan($1)',
        'float.isFinite': 'f64::is_finite($1)',
      },
      ...{ 'optional.isAbsent': '$1.is_none()', 'optional.get': '(*$1.as_ref().unwrap())' },
    },
  };
}

function testOf(test: Test, number: number): string[] {
  const { unit, title, calls, claim } = writtenTest(spellingFor(test.unit as CompiledUnit), test);
  const callee = functionOf(unit).item.scope.path?.length ? unit.qualifiedName : localName(unit);
  const steps = calls.map(({ name, args }) => {
    const pattern = unit.signature.mayFail ? `Ok(${name})` : name;
    return `    let Some(${pattern}) = isl_call(|| ${callee}(${args.join(', ')})) else { ${test.mustReturn ? 'panic!("it gave no result")' : 'return'} };`;
  });
  const assertion = claim ? [`    assert!(${claim}, "{}", ${stringLiteral(title)});`] : [];
  return [
    '',
    `// ${title}`,
    '#[test]',
    `fn isl_${unit.name.replace('r#', '')}_${number}() {`,
    ...steps,
    ...assertion,
    '}',
  ];
}

function helperFor({ root }: Crate): string[] {
  const expected = descendantsOf(root.node)
    .flatMap((node) => (methodCallOf(node)?.name === 'expect' ? (methodCallOf(node)?.args ?? []) : []))
    .filter(({ type, text }) => type === 'string_literal' && text !== '""');
  const messages = new Set([...FAULTS.map(([text]) => stringLiteral(text)), ...expected.map(({ text }) => text)]);
  return [
    '/// Nothing if the call rejects its input with an explicit panic. An overflow or another fault fails the test.',
    'fn isl_call<T>(call: impl FnOnce() -> T) -> Option<T> {',
    `    let faults = [${[...messages].join(', ')}];`,
    '    let panic = match std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)) {',
    '        Ok(value) => return Some(value),',
    '        Err(panic) => panic,',
    '    };',
    '    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());',
    '    if faults.iter().any(|fault| text.unwrap_or("").contains(fault)) {',
    '        std::panic::resume_unwind(panic);',
    '    }',
    '    None',
    '}',
  ];
}

function relative(from: string, to: string): string {
  return stringLiteral(path.relative(path.dirname(from), to).replaceAll(path.sep, '/'));
}

/** `include!` reaches private functions, but cannot take a file that has inner attributes or `//!` comments. */
function moduleOf(location: string, tests: readonly Test[], number: number): string[] {
  const [{ source, unit }] = tests as [Test];
  const { crate } = functionOf(unit as CompiledUnit);
  const { node } = crate.root;
  const hasHeader =
    hasChild(node, 'inner_attribute_item') || crate.file.comments.some(({ text }) => /^\/[/*]!/.test(text));
  const isPublic = tests.every((test) => hasChild(functionOf(test.unit as CompiledUnit).node, 'visibility_modifier'));
  const leansOnCrate = descendantsOf(node).some(
    (each) => each.type === 'use_declaration' && /\buse\s+crate\b/.test(each.text),
  );
  const [file, name] = [relative(location, source.location), `source_${number}`];
  const module = (first: string): string[] => [
    `mod isl_${number} {`,
    ...[first, '', ...helperFor(crate), ...tests.flatMap((test, at) => testOf(test, at + 1))].map(
      (line) => line && `    ${line}`,
    ),
    '}',
  ];
  if (leansOnCrate || (hasHeader && !isPublic))
    return [
      '// These tests need the crate around them. Add this line to the file that they test:',
      `// #[cfg(test)] #[path = ${relative(source.location, location)}] mod isl_tests;`,
      ...module('use super::super::*;'),
    ];
  return hasHeader
    ? [`#[path = ${file}]`, `mod ${name};`, '', ...module(`use super::${name}::*;`)]
    : module(`include!(${file});`);
}

export function writeTests(location: string, tests: readonly Test[]): string {
  const files = [...new Set(tests.map(({ source }) => source.location))];
  const modules = files.map((file, at) =>
    moduleOf(
      location,
      tests.filter(({ source }) => source.location === file),
      at + 1,
    ),
  );
  return `${['#![allow(unused, clippy::all)]', ...modules.flatMap((lines) => ['', ...lines])].join('\n')}\n`;
}
