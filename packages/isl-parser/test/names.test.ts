import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { loadSpec, parseSpec } from '../src/index.js';
import { SAMPLE } from './sample.js';

describe('warnings', () => {
  it.each([
    ['result.total ==', 'result.totl ==', 'unknown-field', "did you mean 'total'"],
    ['Order.count < 106', 'Ordr.count < 106', 'unknown-name', "did you mean 'Order'"],
    ['sum(amounts)', 'sum(amonts)', 'unknown-name', "did you mean 'amounts'"],
    ['result.total ==', 'total ==', 'unknown-name', "did you mean 'result.total'"],
    ['total < 101', 'status == PAYD', 'unknown-member', "did you mean 'PAID'"],
    ['total < 101', 'status == Status.OPNE', 'unknown-member', "did you mean 'OPEN'"],
    ['OPEN -> PAID', 'OPEN -> PAD', 'unknown-member', "did you mean 'PAID'"],
    ['REFUSED implies', 'REFUSD implies', 'unknown-outcome', "did you mean 'REFUSED'"],
    ['total: Money', 'total: Mony', 'unknown-type', "did you mean 'Money'"],
    ['min: 0', 'mni: 0', 'unknown-constraint', "did you mean 'min'"],
    ['total < 101', 'note.startWith("a")', 'unknown-function', "did you mean 'starts_with'"],
    ['total < 101', 'total == "1"', 'type-mismatch', 'number with text'],
    ['total < 101', 'total + 1', 'type-mismatch', 'expected a condition'],
    ['Order.lookup(id).total > 103', 'result.total > 0', 'misplaced-name', 'move the clause to post'],
  ])('%s to %s', (from, to, code, hint) => {
    const { spec, diagnostics } = parseSpec(SAMPLE.replace(from, to));
    expect(spec).toBeDefined();
    expect(diagnostics.filter((found) => !['informal-clause', 'unchecked-blocks'].includes(found.code))).toEqual([
      expect.objectContaining({ severity: 'warning', code, message: expect.stringContaining(hint) }),
    ]);
  });

  it('lists the blocks that are not checked once', () => {
    const { diagnostics } = parseSpec('behavior A { temporal { x } security { y } }\nbehavior B { temporal { z } }');
    expect(diagnostics.map(({ message }) => message)).toEqual([
      'these blocks are read but not checked: temporal, security',
    ]);
  });

  it('finds the secret fields, through aliases and despite a slip', () => {
    const { spec } = parseSpec(
      'type Key = String { sensitive: true }\nentity A { a: Key?, b: List<Key>, c: Int [pii], d: Int, e: Int [sensitve] }',
    );
    expect(spec.secretFields).toEqual(['a', 'b', 'c', 'e']);
  });
});

describe('imports', () => {
  function load(files) {
    const cwd = mkdtempSync(path.join(tmpdir(), 'isl-imports-'));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    mkdirSync(path.join(cwd, 'lib'));
    for (const [name, text] of Object.entries(files)) writeFileSync(path.join(cwd, name), text);
    return loadSpec('main.isl', { cwd });
  }
  const lib = {
    'lib/a.isl': 'import { B } from "./b"\nentity A { b: B\n invariant b != null }\nentity Unused { invariant false }',
    'lib/b.isl': 'entity B { n: Int\n invariant n > 0 }',
  };

  it.each([
    'import { A } from "./lib/a.isl"',
    'import A as Mine from "./lib/a"',
    'imports { A from "./lib/a.isl" }',
    'imports { A } from ".\\\\lib\\\\a"',
  ])('%s brings the invariants of what it names and of what that holds', (line) => {
    const { spec } = load({ ...lib, 'main.isl': line });
    expect(spec.clauses.map(({ span, text }) => `${span.file} ${text}`)).toEqual([
      'lib/a.isl b != null',
      'lib/b.isl n > 0',
    ]);
  });

  it('takes a whole file once, however many ways lead to it', () => {
    expect(load({ ...lib, 'main.isl': 'import "./lib/a"\nimport "./lib/b"' }).spec.clauses).toHaveLength(3);
  });

  it.each([
    [{ 'main.isl': '\nimport "./gone"' }, 'import-not-found', 'main.isl:2', 'gone.isl'],
    [{ 'main.isl': 'import { A } from "@isl/stdlib"' }, 'import-not-found', 'main.isl:1', 'relative'],
    [
      { 'main.isl': 'import "./lib/x"', 'lib/x.isl': 'import "../main"' },
      'import-cycle',
      'lib/x.isl:1',
      'main.isl -> lib/x.isl -> main.isl',
    ],
    [
      { ...lib, 'main.isl': 'import { Unusd } from "./lib/a"' },
      'unknown-import',
      'main.isl:1',
      "did you mean 'Unused'",
    ],
    [{ 'main.isl': 'import "./x"', 'x.isl': '\n\nentity {' }, 'unbalanced-bracket', 'x.isl:3', 'never closed'],
    [{ 'main.isl': Buffer.from('# café', 'latin1') }, 'unreadable-file', 'main.isl:1', 'UTF-8'],
    [{ 'main.isl': Buffer.from('entity A { }', 'utf16le') }, 'unreadable-file', 'main.isl:1', 'UTF-16'],
    [{}, 'unreadable-file', 'main.isl:1', 'no such file'],
  ])('refuses case %#', (files, code, place, hint) => {
    const { spec, diagnostics } = load(files);
    expect(spec).toBeUndefined();
    expect(diagnostics.map(({ code, span, message }) => [code, `${span.file}:${span.line}`, message])).toEqual([
      [code, place, expect.stringContaining(hint)],
    ]);
  });
});
