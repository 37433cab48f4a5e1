import { readdirSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { lacks } from '../../../../tooling/support/tools.js';
import type { Data } from '../../src/ir/types.js';
import type { Outcome } from '../../src/language.js';
import { python } from '../../src/languages/python/index.js';
import { open } from './project.js';

async function replay(text: string, inputs: readonly Data[][], timeout = 10_000): Promise<Outcome[]> {
  const { source, unit } = await open(text);
  return python.replay(
    source,
    inputs.map((args) => ({ unit: unit('f'), args })),
    timeout,
  );
}

afterEach(() => vi.unstubAllEnvs());

describe.skipIf(lacks('python3'))('replay', () => {
  test('keeps values exact both ways', async () => {
    const values = [-(7n ** 9000n), [NaN, -0, -Infinity, 5e-324, 1e21], '\ud800"\\\n\0😀', null];
    const text = 'def f(n: int, xs: tuple[float, ...], *, s: str, m: int | None): return n, xs, s, m\n';
    expect(await replay(text, [values])).toEqual([
      { kind: 'returned', value: new Map(values.map((value, at) => [`${at}`, value])) },
    ]);
  });

  test("tells a raise from Python's own error of the same class", async () => {
    const text = `import enum, math
class E(enum.Enum):
    A = 1
def f(n: int):
    if n == 0: raise ValueError("no")
    if n == 1: return math.sqrt(-1)
    if n == 2: return E(n)
    return [1 // (n - 3)][n]
`;
    expect(await replay(text, [[0n], [1n], [2n], [3n], [4n]])).toMatchObject([
      { kind: 'threw', exception: 'ValueError', message: 'no' },
      ...['bad argument', 'bad argument', 'division by zero', 'bad index'].map((fault) => ({ kind: 'faulted', fault })),
    ]);
  });

  test('loses no call to one that hangs, recurses or ends the process', async () => {
    const text =
      'import os\ndef f(n: int):\n    while n == 0: pass\n    if n == 1: os._exit(3)\n    return f(n) if n == 2 else n\n';
    const outcomes = await replay(text, [[0n], [1n], [2n], [3n]], 2000);
    expect(outcomes.map(({ kind }) => kind)).toEqual(['failed', 'failed', 'failed', 'returned']);
  });

  test('ignores output, skips the main block and leaves no file behind', async () => {
    const { source, unit, root } = await open({
      'main.py':
        'import other\ndef f():\n    print("{}", end="")\n    return 1\nif __name__ == "__main__":\n    raise SystemExit\n',
      'other.py': 'open("log.txt", "w").close()\n',
    });
    expect(await python.replay(source, [{ unit: unit('f'), args: [] }], 10_000)).toEqual([
      { kind: 'returned', value: 1n },
    ]);
    expect(readdirSync(root).sort()).toEqual(['main.py', 'other.py']);
  });

  test('keeps asserts on', async () => {
    vi.stubEnv('PYTHONOPTIMIZE', '1');
    expect(await replay('def f():\n    assert False\n', [[]])).toMatchObject([{ kind: 'threw' }]);
  });

  test('says why a file cannot be loaded', async () => {
    expect(await replay('import not_installed\ndef f(): return 1\n', [[]])).toEqual([
      { kind: 'failed', reason: "the file could not be loaded: ModuleNotFoundError: No module named 'not_installed'" },
    ]);
  });
});

test('says that Python is missing', async () => {
  vi.stubEnv('PATH', (await open('')).root);
  expect(await replay('def f(): return 1\n', [[]])).toEqual([
    { kind: 'unavailable', reason: 'python3 was not found on PATH' },
  ]);
});
