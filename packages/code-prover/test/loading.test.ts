import { describe, expect, it } from 'vitest';
import { CodeDiffer, CodeProver } from '../src/index.js';
import { solver } from './model.js';

const python = (body = '1', header = 'n: int) -> int') =>
  `# @isl:ensures result == 1\ndef f(${header}:\n    return ${body}\n`;
const script = (body = '1') => `\n// @isl:ensures result == 1\nexport function f(): number { return ${body}; }\n`;

// The file, a version that works, and one that fails on loading or on every call.
describe.each([
  ['a.py', `import math\n${python('math.floor(1)')}`, python('math.floor(1)')],
  ['a.py', python(), python('1').replace('    return', '    logging.info("x")\n    return')],
  ['a.py', `from typing import List\n${python('1', 'n: List[int]) -> int')}`, python('1', 'n: List[int]) -> int')],
  ['a.py', python(), python('1', 'n: int) -> Nope')],
  ['a.py', `from __future__ import annotations\n${python()}def g() -> A: pass\n`, `${python()}def g() -> A: pass\n`],
  ['a.py', python(), `${python()}def g(x=nope): pass\n`],
  ['a.py', `A = 1\n${python('1', 'n: int = A) -> int')}`, `${python('1', 'n: int = A) -> int')}A = 1\n`],
  ['a.py', `${python()}class B:\n    x = 1\n    y = x\n`, `${python()}class B:\n    y = x\n    x = 1\n`],
  ...['g(a, a): pass', 'g(a=1, b): pass', 'g(): break', 'g(): nonlocal q', 'g(x): await x'].map((bad) => [
    'a.py',
    python(),
    `${python()}def ${bad}\n`,
  ]),
  ['a.ts', `const K = 1;${script('K')}`, `declare const K = 1;${script('K')}`],
  ['a.ts', `import { K } from '../b.js';${script('K')}`, `import type { K } from '../b.js';${script('K')}`],
  ['a.ts', `const A = 0; const B = A + 1;${script('B')}`, `const B = A + 1; const A = 0;${script('B')}`],
  ['a.ts', `class A {} class B extends A {}${script()}`, `class B extends A {} class A {}${script()}`],
])('%# in %s', (name, good, bad) => {
  const options = {
    solver,
    execute: false,
    texts: { [`old/${name}`]: good, [`new/${name}`]: bad, 'b.ts': 'export const K = 1;' },
  };
  const isProven = ({ findings, errors }) =>
    errors.length === 0 && findings.every(({ clause }) => clause.status === 'proven');

  it('is proved only in the version that works', async () => {
    expect(isProven(await new CodeProver(options).prove(`old/${name}`))).toBe(true);
    expect(isProven(await new CodeProver(options).prove(`new/${name}`))).toBe(false);
  });

  it('is no refactoring', async () =>
    expect(isProven(await new CodeDiffer(options).diff(`old/${name}`, `new/${name}`))).toBe(false));
});

it('takes no move below a top-level call for harmless, if nothing may run', async () => {
  const [constant, rest] = ['const K = 1;', `${script('K')}export const Z = f();`];
  const texts = { 'old/a.ts': constant + rest, 'new/a.ts': rest + constant };
  const { findings } = await new CodeDiffer({ solver, execute: false, texts }).diff('old/a.ts', 'new/a.ts');
  expect(findings.map(({ clause }) => clause.status)).toContain('not_proven');
});
