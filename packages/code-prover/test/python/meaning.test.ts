import { describe, expect, test } from 'vitest';
import { lacks } from '../../../../tooling/support/tools.js';
import type { Data } from '../../src/ir/types.js';
import { calleesOf } from '../../src/ir/walk.js';
import type { Outcome } from '../../src/language.js';
import { python } from '../../src/languages/python/index.js';
import { run } from '../../src/symbolic/concrete.js';
import { essenceOf, open } from './project.js';

async function expectAgreement(files: string | Record<string, string>, inputs: readonly Data[][]): Promise<void> {
  const { source, unit } = await open(files);
  const outcomes = await python.replay(
    source,
    inputs.map((args) => ({ unit: unit('f'), args })),
    10_000,
  );
  expect(inputs.map((args) => [args, essenceOf(run(unit('f'), args, python.dialect))])).toEqual(
    outcomes.map((outcome, at) => [inputs[at], essenceOf(outcome)]),
  );
}

const SMALL = [-2n, 0n, 1n, 2n, 3n].map((n) => [n]);

// What the random programs do not reach.
describe.skipIf(lacks('python3'))('the model agrees with Python', () => {
  test('on rounding to digits, above all near ties', () => {
    const ties = Array.from({ length: 2000 }, (_, at) => (10 * at + 5) / 1000);
    const edges = [2 ** 53 / 100, 2 ** 52 / 100 + 0.5, 2 ** 53 / 1e11, 1e300, 5e-324, NaN, -Infinity];
    const inputs = [...ties, ...ties.map((x) => -x / 1e9), ...edges].map((x) => [x]);
    return expectAgreement(
      'def f(x: float):\n    return round(x, 2), round(x * 10, 1), round(x, ndigits=11)\n',
      inputs,
    );
  });

  test('on the edge of what a float can hold', () => {
    const limit = 2n ** 1024n - 2n ** 970n;
    const inputs = [limit - 1n, limit, -limit, 3n * limit - 1n, 3n * limit].flatMap((n) => [
      [n, true],
      [n, false],
    ]);
    return expectAgreement('def f(n: int, whole: bool):\n    return float(n) if whole else n / 3\n', inputs);
  });

  test.each([
    [
      'escapes',
      `${String.raw`def f(n: int): return "a\x41\101\q\\" 'b' r"\n\\" f"{{{'c'}}}", len("""é😀`}\r\n"""), 0o17 + 0b1_1`,
    ],
    ['a name that Python normalises', 'def f(n: int):\n    fi = 1\n    ﬁ = n\n    return fi'],
    ['a shadowed built-in', 'def abs(n): return n - 1\ndef f(n: int): return abs(n)'],
    ['a local that is read before it is bound', 'N = 1\ndef f(n: int):\n    if n: return N\n    N = 2\n    return N'],
    [
      'a default that is fixed at the definition',
      'N = 1\ndef g(a, /, b=N + 1): return a - b\ndef f(n: int):\n    N = 5\n    return g(n), g(n, b=N)',
    ],
    [
      'a loop variable that the body assigns',
      'def f(n: int):\n    t = 0\n    for i in range(n):\n        n += 1\n        i *= 3\n        t += i\n    return t, i',
    ],
    [
      'a value from the round before',
      'def f(n: int):\n    t = 0\n    for i in range(n):\n        if i: t += before\n        before = i + 0.5\n    return t',
    ],
    [
      'a break in the else of an inner loop',
      'def f(n: int):\n    t = 0\n    for i in range(n):\n        for j in range(i):\n            if j: break\n        else:\n            t = 0.5\n            if i: break\n            continue\n    return t',
    ],
    [
      'a list that is changed under its loop',
      'def f(n: int):\n    xs = [1, 2, 3]\n    for i, x in enumerate(xs):\n        xs[n] = x + 10\n    return xs',
    ],
    [
      'a swap of items',
      'def f(n: int):\n    xs, ys = [5, 6, 7], []\n    n, xs[n] = 1, 9\n    xs[0], xs[n] = xs[n], xs[0]\n    ys.extend(xs)\n    a, b, c = ys\n    return xs, a - b * c',
    ],
    ['a parameter that changes its type', 'def f(n: int):\n    n = n / 2\n    n = n > 0\n    return n'],
    [
      'a dict that is built up',
      'def f(n: int):\n    d = {}\n    d["a"] = n\n    if n > 0: d["b"] = None\n    d["a"] += 1\n    return d, "b" in d, d["b"] if n != 0 else 1',
    ],
    [
      'enums',
      'from enum import Enum, IntEnum, auto\nclass E(Enum):\n    A = auto()\n    B = auto()\n    C = 1\nclass I(IntEnum):\n    Z = 0\ndef f(n: int): return E(n) is E.C, E.C.name, E.A == 1, I.Z == n, bool(I.Z), [e.value for e in E]',
    ],
    [
      'a dataclass that is changed',
      'from dataclasses import dataclass\n@dataclass(kw_only=True)\nclass P:\n    x: int\n    def plus(self, n): return self.x + n\ndef f(n: int):\n    p = P(x=1)\n    p.x += n\n    return p, p.plus(2)',
    ],
    [
      'aliases and quoted types',
      'from typing import *\nCents = NewType("Cents", int)\nMaybe = Optional["Cents"]\ndef f(n: "Maybe"): return Cents(n + 1)',
    ],
    [
      'mutual recursion',
      'def g(n: int) -> bool: return n > 0 and f(n - 1)\ndef f(n: int) -> bool: return n <= 0 or g(n - 1)',
    ],
    ['a recursion that starts from an int', 'def f(n: int) -> float: return 1 if n <= 0 else 0.5 * f(n - 1)'],
    ['output', 'def f(n: int):\n    print(f"{1 / n:.2f}", end="")\n    return n'],
  ])('on %s', (_, text) => expectAgreement(`${text}\n`, SMALL));

  const HELPER =
    'from dataclasses import dataclass\nN = 7\n@dataclass\nclass P:\n    x: int\ndef g(n: int): return n * N\n';
  const USES = 'def f(p: P): return g(p.x)\n';
  test.each<Record<string, string>>([
    { 'main.py': `from rates import g, P\n${USES}`, 'rates.py': HELPER },
    { 'main.py': 'import rates as r\ndef f(p: r.P): return r.g(p.x) + r.N\n', 'rates.py': HELPER },
    { 'a/main.py': `from .rates import g, P\n${USES}`, 'a/rates.py': HELPER },
    { 'a/b/main.py': 'from .. import rates\ndef f(p: rates.P): return rates.g(p.x)\n', 'a/rates.py': HELPER },
    {
      'shop/main.py': `from shop import g, P\n${USES}`,
      'shop/__init__.py': 'from .rates import g, P\n',
      'shop/rates.py': HELPER,
    },
    { 'shop/__init__.py': `from shop.rates import g, P\n${USES}`, 'shop/rates.py': HELPER },
    { 'json.py': HELPER + USES },
    { 'my-file.v2.py': HELPER + USES },
  ])('across files (%#)', (files) => expectAgreement(files, [[new Map([['x', 3n]])]]));

  test('on the codes of errors, where the model gives one', async () => {
    const { source, unit } = await open(`class Base(Exception):
    code = "REFUSED"
class Child(Base): pass
class Plain(ValueError): pass
class Varying(Exception):
    def __init__(self, code): self.code = code
def f(n: int):
    if n == -2: raise Child("a")
    if n == 0: raise Plain
    if n == 1: raise Varying("LATE")
    assert n == 3
    raise ZeroDivisionError("explicit")
`);
    const codeOf = (ending: Outcome | ReturnType<typeof run>): unknown => ending.kind === 'threw' && ending.code;
    const real = await python.replay(
      source,
      SMALL.map((args) => ({ unit: unit('f'), args })),
      10_000,
    );
    expect(real.map(codeOf)).toEqual(['REFUSED', 'Plain', 'LATE', 'AssertionError', 'ZeroDivisionError']);
    expect(SMALL.map((args) => codeOf(run(unit('f'), args, python.dialect)))).toEqual(
      real.map(codeOf).with(2, undefined),
    );
  });
});

test('an int that is too large to pass as a float is not modelled', async () => {
  const { unit } = await open('def f(n: int, c: bool): return (n if c else 0.5) + 1\n');
  const outcomeOf = (n: bigint): unknown => run(unit('f'), [n, true], python.dialect);
  expect(outcomeOf(5n)).toEqual({ kind: 'returned', value: 6 });
  for (const n of [2n ** 53n, 2n ** 53n + 1n]) expect(outcomeOf(n)).toMatchObject({ effect: 'unmodelled' });
});

test('a contract serves a call with an int for a float only where that makes no difference', async () => {
  const { unit } = await open(`# @isl:safe
def half(x: float): return x / 2
# @isl:safe
def times(x: float, n: int): return x * n
def f(n: int): return half(3), times(3, n)
`);
  const callees = calleesOf(unit('f'));
  expect([callees.has(unit('half')), callees.has(unit('times')), callees.size]).toEqual([true, false, 2]);
});
