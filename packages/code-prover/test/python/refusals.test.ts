import { expect, test } from 'vitest';
import { open, refusalOf } from './project.js';

const inBody = (lines: string): string =>
  `def f(n: int, x: float, s: str, xs: list[int]):\n${lines.replace(/^/gm, '    ')}\n`;
const USES_RATE = 'def f(n: int):\n    return n * RATE\n';
const USES_TABLE = 'T = {"a": [1]}\ndef f():\n    return T["a"][0]\n';
const POINT = 'from dataclasses import dataclass, field\n@dataclass\nclass P:\n    x: int\n';

async function expectRefusal(files: string | Record<string, string>, words: string, name = 'f'): Promise<void> {
  const refusal = refusalOf((await open(files)).unit(name));
  expect(refusal?.construct).toContain(words);
  expect(refusal?.site?.line).toBeGreaterThan(0);
}

test.each([
  ['try:\n    pass\nexcept Exception:\n    pass', 'try statement'],
  ['with open(s):\n    pass', 'with statement'],
  ['global g', 'global statement'],
  ['del n', 'delete statement'],
  ['def g(): pass', 'function definition'],
  ['yield n', 'a generator'],
  ['return lambda: n', 'lambda'],
  ['return n + (m := 1)', 'named expression'],
  ['return 1j', 'complex'],
  ['return b"a"', 'no str'],
  ['return "\\ud83d\\ude00"', 'escape'],
  ['return x ** 2', 'power of floats'],
  ['return n ** -1', 'negative exponent'],
  ['return x & 1', '& on a float'],
  ['return round(x, n)', 'digits'],
  ['return xs[x]', 'a float in the place of an int'],
  ['return s < "a"', '< on str and str'],
  ['return s.lower()', 'method lower'],
  ['return f"{n}"', 'formatting int'],
  ['t = f"{n}"\nreturn len(t)', 'formatting int'],
  ['return n is 1', "'is' on int"],
  ['return [x] == [x]', 'comparing'],
  ['return xs == tuple(xs)', 'comparing'],
  ['return xs[::2]', 'step'],
  ['return sorted(xs)', 'sorting'],
  ['return max(xs, key=abs)', 'argument key'],
  ['return max(*xs)', 'unpacked arguments'],
  ['return input()', 'a call of input'],
  ['return {n: 1}', 'keys are not fixed'],
  ['return [a for a in xs for b in xs]', 'comprehension'],
  ['return isinstance(max(0, x), int)', 'not certain'],
  ['return s if n else n', 'str or int'],
  ['if n:\n    t = s\nelse:\n    t = n\nreturn t', 't, which may be str or int'],
  ['ys = list(xs)\nys.append(x)', 'also has to hold float'],
  ['a, *b = xs', 'the target *b'],
  ['raise', 'form of raise'],
  ['raise ValueError(input())', 'a call of input'],
  ['match n:\n    case int():\n        pass', 'class pattern'],
  ['max = min\nreturn max(1, 2)', 'min as a value'],
  ['m = max(1, 2)\nmax = 3', 'no top-level function'],
  ['xs.append(1)', 'a change to xs'],
  ['xs += [1]', 'a change to xs'],
  ['ys = xs\nys[0] = 1', 'a change to ys'],
  ['a = b = []\na.append(1)', 'a change to a'],
  ['a = []\nb = (a, 1)\na.append(1)', 'a change to a'],
  ['a = []\nb = [a]\nc = b[0]\nc.append(1)', 'a change to c'],
  ['a = []\nb = []\nb.append(a)\na.append(1)', 'a change to a'],
  ['a = []\nfor b in (a, a):\n    a.append(1)', 'while going through it'],
  ['a = [1]\nwhile n:\n    a.append(1)\n    b = a', 'a change to a'],
  ['a = [[0]] * 2\na[0][0] = 1', 'a change to a[0]'],
  ['a = [1]\na *= 2', '*= on list'],
])('refuses %j', (lines, words) => expectRefusal(inBody(lines), words));

test.each([
  ['def f(n): return n', 'n, which has no type'],
  ['def f(*ns: int): return 0', 'the parameter *ns'],
  ['def f(d: dict[str, int]): return 0', 'the type dict[str, int]'],
  ['def f(n: int | float): return 0', 'a union'],
  ['from decimal import Decimal\ndef f(d: Decimal): return 0', 'the type Decimal'],
  ['int = float\nint = str\ndef f(n: int): return n', 'int, which line 2'],
  ['async def f(): return 0', 'async'],
  ['f = lambda: 0', 'a lambda'],
  ['import functools\n@functools.cache\ndef f(): return 0', 'a decorator'],
  ['def f(): return 0\nf = print', 'f, which line 2'],
  ['def f(): return 0\ndef g():\n    f.__code__ = None', 'f, which line 3'],
  ['if True:\n    def f(): return 0', 'inside another statement'],
  ['def g(xs=[]): return 0\ndef f(): return g()', 'a default value that can be changed'],
  ['def g(a): return 0\ndef f(): return g(b=1)', 'do not match'],
  ['def g(n): return g((n,))\ndef f(): return g(1)', 'so deeply'],
  [`RATE = 1\nRATE += 1\n${USES_RATE}`, 'RATE, which line 2'],
  [`RATE = 1\ndef g():\n    global RATE\n${USES_RATE}`, 'RATE, which line 3'],
  [`RATE = 1\nfor RATE in []: pass\n${USES_RATE}`, 'RATE, which line 2'],
  [`RATE = 1\nwith open("a") as RATE: pass\n${USES_RATE}`, 'RATE, which line 2'],
  [`RATE = 1\n[(RATE := 2) for _ in "a"]\n${USES_RATE}`, 'RATE, which line 2'],
  [`RATE = 1\nglobals()["RATE"] = 2\n${USES_RATE}`, 'RATE, which line 2'],
  [`RATE = 1\nexec("RATE = 2")\n${USES_RATE}`, 'which line 2'],
  [`RATE = 1\nfrom os import *\n${USES_RATE}`, 'which line 2'],
  [`import os\nRATE = int(os.environ["RATE"])\n${USES_RATE}`, 'os.environ as a value'],
  [`RATE = abs(-1)\ndef abs(n): return 0\n${USES_RATE}`, 'before its definition'],
  ['import math\nmath.floor = round\ndef f(x: float): return math.floor(x)', 'floor, which line 2'],
  ['import builtins\nbuiltins.abs = id\ndef f(n: int): return abs(n)', 'abs, which line 2'],
  ['import builtins\nsetattr(builtins, "abs", id)\ndef f(n: int): return abs(n)', 'abs, which line 2'],
  ['from numpy import abs\ndef f(n: int): return abs(n)', 'numpy.abs'],
  ['class C:\n    RATE = 1\ndef g():\n    C.RATE = 2\ndef f(): return C.RATE', 'RATE, which line 4'],
  [`${USES_TABLE}T["b"] = []`, 'T, which line 4'],
  [`${USES_TABLE}T["a"].append(1)`, 'T, which line 4'],
  [`${USES_TABLE}del T["a"]`, 'T, which line 4'],
  [`${USES_TABLE}def g():\n    row = T.get("a")\n    row[0] = 2`, 'T, which line 6'],
  [`${USES_TABLE}for k, row in T.items():\n    row.clear()`, 'T, which line 5'],
  [`${USES_TABLE}def g(): return T`, 'T, which line 4'],
  [`${USES_TABLE}import registry; registry.add(T)`, 'T, which line 4'],
  ['class P:\n    x: int\ndef f(p: P): return p.x', 'the class P'],
  [`${POINT}    def __bool__(self): return False\ndef f(p: P): return 1 if p else 0`, '__bool__'],
  [`${POINT}    y: int = field(compare=False)\ndef f(p: P): return p == p`, 'compare'],
  [`${POINT}    next: "P | None"\ndef f(p: P): return 0`, 'holds itself'],
  [`${POINT}    def __post_init__(self): pass\ndef f(): return P(1)`, '__post_init__'],
  [`${POINT}def f(p: P):\n    p.x = 1`, 'a change to p'],
])('refuses %j', (text, words) => expectRefusal(`${text}\n`, words));

test.each([
  ['class A:\n    def f(self): return 0\n', 'A.f', 'an instance method'],
  ['class A:\n    @classmethod\n    def f(cls): return 0\n', 'A.f', 'a decorator'],
  ['def g():\n    def f(): return 0\n', 'g.f', 'a nested function'],
])('refuses %j', (text, name, words) => expectRefusal(text, words, name));

test.each([
  [{ 'main.py': 'from a import g\ndef f(): return g()\n', 'a.py': 'def g(:\n' }, 'does not parse'],
  [{ 'main.py': 'from a import g\ndef f(): return g()\n', 'a.py': 'from main import g\n' }, 'does not define'],
  [{ 'main.py': 'from a import T as U\nU.pop()\ndef f(): return U[0]\n', 'a.py': 'T = [1]\n' }, 'U, which line 2'],
  [{ 'main.py': 'import a\na.N = 2\ndef f(): return a.N\n', 'a.py': 'N = 1\n' }, 'N, which line 2'],
  [{ 'main.py': 'import math\ndef f(): return math.pi\n', 'math.py': 'pi = 3\n' }, 'standard module'],
])('refuses an import (%#)', (files, words) => expectRefusal(files, words));
