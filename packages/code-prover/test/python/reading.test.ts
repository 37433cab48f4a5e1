import { describe, expect, test } from 'vitest';
import { loopsIn } from '../../src/ir/walk.js';
import { open, refusalOf } from './project.js';

const textsOf = (sites: readonly { text: string }[]): string[] => sites.map(({ text }) => text);

describe('comments', () => {
  const TEXT = `x = 1  # trailing
def before() -> int:
    return 1
    # ends before

# above
@staticmethod
# between
def f(n: int) -> int:  # on the header
    """the docstring"""
    # @isl:requires n > 0
    # @isl:invariant n >= 0
    while n > 0:
        # first in the outer
        n -= 1
        # above the inner
        for i in range(n):
# at the margin
            pass
    return n
`;

  test('go to the function or the loop that they stand by', async () => {
    const { unit, module } = await open(TEXT.replace('@staticmethod', ''));
    expect(textsOf(unit('before').comments)).toEqual([]);
    expect(textsOf(unit('f').comments)).toEqual([
      '# above',
      '# between',
      '# on the header',
      'the docstring',
      '# @isl:requires n > 0',
    ]);
    expect(loopsIn(unit('f').lower().body).map(({ comments }) => textsOf(comments))).toEqual([
      ['# @isl:invariant n >= 0', '# first in the outer'],
      ['# above the inner', '# at the margin'],
    ]);
    expect(module.comments).toHaveLength(11);
  });

  test('may stand above and below a decorator', async () => {
    expect(textsOf((await open(TEXT)).unit('f').comments).slice(0, 2)).toEqual(['# above', '# between']);
  });
});

test.each(['\n', '\r\n', '\r'])('places are right with tabs, astral characters and the line end %j', async (end) => {
  const text = ['# é😀', 'def größe(s: str) -> int:', '\treturn len("😀" + s) + len(s.upper())', ''].join(end);
  const unit = (await open(text)).unit('größe');
  const start = text.indexOf('s.upper');
  expect(textsOf(unit.comments)).toEqual(['# é😀']);
  expect(refusalOf(unit)?.site).toEqual({
    file: 'main.py',
    start,
    end: start + 9,
    line: 3,
    column: 29,
    text: 's.upper()',
  });
});

test('every function that has a name is a unit', async () => {
  const { module } = await open(
    'class A:\n    def m(self):\n        def inner(): pass\nasync def g(): pass\nh = lambda: 1\n',
  );
  expect(module.units.map(({ qualifiedName }) => qualifiedName)).toEqual(['A.m', 'A.m.inner', 'g', 'h']);
});

test.each([
  ['def f(:\n    pass\n', 1, "expected ')'"],
  ['def f():\nreturn 1\n', 1, 'expected an indented block'],
  ['def f():\n    x = 1\n      y = 2\n', 3, 'indentation'],
  ['def f():\n    x = 1\n  return x\n', 3, 'indentation'],
  ['def f():\n        x = 1\n\treturn x\n', 3, 'indentation'],
  ['def f(x):\n    if x:\n        pass\n      else:\n        pass\n', 4, ''],
  ['print "hello"\n', 1, 'Python 2'],
  [`x = ${'-'.repeat(5000)}1\n`, 1, 'nested more than'],
])('a file that Python rejects is an error (%#)', async (text, line, words) => {
  const { syntaxError } = (await open(text)).module;
  expect(syntaxError?.message).toContain(words);
  expect(syntaxError?.location).toMatchObject({ file: 'main.py', line });
});

test('lines inside brackets may be indented in any way', async () => {
  const { unit } = await open('# kept\ndef f(a: int) -> int:\n    s = ")"\n    return (a +  # more\n1) + \\\n  2\n');
  expect([textsOf(unit('f').comments), refusalOf(unit('f'))]).toEqual([['# kept'], undefined]);
});

test.each([
  [
    'nested loops',
    Array.from({ length: 18 }, (_, at) =>
      `\tn = 0\n\twhile n < 9:\n\t n += 1\n`.replaceAll('\t', ' '.repeat(at + 1)),
    ).join(''),
  ],
  ['a long body', ' n += 1\n'.repeat(40_000)],
  ['a long chain of branches', ` if n == 0: pass\n${' elif n == 1: pass\n'.repeat(3000)}`],
  ['a long chain of comparisons', ` return n${' < n'.repeat(5000)}`],
  ['a long list of arguments', ` return max(n${', n + 1'.repeat(5000)})`],
  ['a tuple that doubles', ' n = (n, n)\n'.repeat(60)],
])('%s is refused with a message', async (_, body) => {
  expect(refusalOf((await open(`def f(n: int):\n${body}\n`)).unit('f'))?.construct).toMatch(/size|more than|so deeply/);
});
