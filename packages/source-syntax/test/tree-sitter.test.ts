// The grammars lie beside the built code, so this tests the build.
import { childOf, childrenOf, loadParser, type SyntaxNode } from '@isl-lang/source-syntax/tree-sitter';
import { expect, test } from 'vitest';
import { positionsIn } from '../src/positions.js';

const parse = await loadParser('python');

test('lists comments apart from the tree', () => {
  const { root, comments, error } = parse('def f(a,  # first\n      b):\n    # second\n    return a\n');
  const parameters = childOf(root.children[0] as SyntaxNode, 'parameters') as SyntaxNode;
  expect(childrenOf(parameters).map(({ text }) => text)).toEqual(['a', 'b']);
  expect(comments.map(({ text }) => text)).toEqual(['# first', '# second']);
  expect(error).toBeUndefined();
});

test('counts in UTF-16 units, across CRLF and astral characters', () => {
  const text = 'é = "😀"\r\ns = "😀"; y = 2\r\n';
  const last = childrenOf(parse(text).root).at(-1) as SyntaxNode;
  expect([last.text, last.start, positionsIn(text)(last.start)]).toEqual(['y = 2', 20, { line: 2, column: 11 }]);
});

test.each([
  ['x = 1\ndef f(:\n    pass\n', "expected ')'", 2],
  ['x = 1\ny = 2\nz = $ 3\n', "cannot read '$'", 3],
  [`x = ${'('.repeat(50_000)}1${')'.repeat(50_000)}`, 'the code is nested more than 400 levels deep', 1],
  ['x = 1\n'.repeat(400_000), 'the file is longer than 2000000 characters', 1],
])('reports error %# with its place', (text, message, line) => {
  const { error } = parse(text);
  expect([error?.message, positionsIn(text)(error?.start ?? -1).line]).toEqual([message, line]);
});
