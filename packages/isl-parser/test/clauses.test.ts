import { describe, expect, it } from 'vitest';
import { parse } from '../src/index.js';

function clausesOf(body) {
  const { clauses, diagnostics } = parse(`behavior Do {\n${body}\n}`);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return clauses.map(
    ({ outcome, text, expression }) => `${outcome ? `${outcome}: ` : ''}${expression ? '' : '~'}${text}`,
  );
}

describe('where a clause ends', () => {
  it.each([
    ['pre {\n a > 0\n b > 0\n}', ['a > 0', 'b > 0']],
    ['pre {\n - a > 0 # why\n\n - b > 0 // because\n}', ['a > 0', 'b > 0']],
    ['pre { a > 0; b > 0, c > 0 }', ['a > 0', 'b > 0', 'c > 0']],
    ['pre {\n a ==\n b\n or c\n}', ['a == b or c']],
    ['pre {\n a == b\n   - c\n}', ['a == b - c']],
    ['pre {\n - a == b\n   - c\n - d\n}', ['a == b - c', 'd']],
    ['pre {\n - a > 0\n  - b > 0\n}', ['a > 0', 'b > 0']],
    ['pre {\n -a < 0\n}', ['-a < 0']],
    ['pre {\n - a > 0\n -b > 0\n}', ['a > 0', '~-b > 0']],
    ['pre {\n xs\n  .all(x => x)\n}', ['xs .all(x => x)']],
    ['pre {\n a > 0\n    unless the account is closed\n}', ['~a > 0 unless the account is closed']],
    ['pre {\n a > 0\n    b > 0\n}', ['a > 0', 'b > 0']],
    ["pre {\n the user's logged in\n a > 0\n}", ["~the user's logged in", 'a > 0']],
    ['pre {\n - this or\n - a > 0\n}', ['~this or', 'a > 0']],
    ['pre {\n require a > 0 as "positive"\n b > 0\n   -> "so is this"\n}', ['a > 0', 'b > 0']],
    ['pre a > 0\npre named: b > 0\ninvariant it is fine', ['a > 0', 'b > 0', '~it is fine']],
    ['preconditions:\n  - a > 0\n  - b > 0\nrequires { c }', ['a > 0', 'b > 0', 'c']],
    ['pre\n{\n a\n}', ['a']],
  ])('%j', (body, expected) => {
    expect(clausesOf(body)).toEqual(expected);
  });
});

describe('blocks inside clause blocks', () => {
  it.each([
    ['postconditions { success implies { a } NO implies { b } }', ['success: a', 'NO: b']],
    [
      'postconditions {\n a\n failure implies b\n success and c implies d\n}',
      ['success: a', 'failure: b', 'always: success and c implies d'],
    ],
    ['post A, B { a }\npost failure C { b }', ['A: a', 'B: a', 'C: b']],
    ['post gone: a\npost label: b\nerrors { gone }', ['gone: a', 'success: b']],
    ['pre {\n g implies {\n a\n b\n }\n}', ['g implies a', 'g implies b']],
    ['pre {\n g implies\n   a\n   b\n c\n}', ['g implies a', 'g implies b', 'c']],
    ['pre {\n when g { a }\n}', ['g implies a']],
    [
      'pre {\n if g { a } else if h { b } else { c }\n}',
      ['g implies a', 'not (g) implies h implies b', 'not (g) implies not (h) implies c'],
    ],
    ['pre {\n forall x in xs:\n   a\n   b\n}', ['forall x in xs: a', 'forall x in xs: b']],
    ['pre {\n exists x in xs:\n   a\n   b\n}', ['~exists x in xs: a', '~exists x in xs: b']],
    ['pre {\n user is nice implies { a }\n}', ['~user is nice implies a']],
    ['pre {\n let r = f(x)\n r.a\n b\n}', ['let r = f(x); r.a', 'b']],
    ['pre { a == { b: 1 } }', ['a == { b: 1 }']],
    ['invariants Named {\n description: "x"\n scope: global\n always { a }\n}', ['a']],
  ])('%j', (body, expected) => {
    expect(clausesOf(body)).toEqual(expected);
  });

  it('keeps clauses that stand where nothing checks them', () => {
    expect(
      clausesOf('temporal { post success { a } }\nguarantees { result > 0 }\npromise: result > 1\nsecurity { a > 0 }'),
    ).toEqual(['success: ~a', '~result > 0', '~result > 1']);
  });
});

it('names clauses by owner, kind and line', () => {
  const { clauses } = parse(
    'entity E { invariant a }\ninvariants { b }\nbehavior B {\npre { c > 0; d > 0 }\npost X { e }\ninvariants { f }\n}',
  );
  expect(clauses.map(({ id }) => id)).toEqual([
    'E_entity_inv_1',
    'domain_inv_2',
    'B_pre_4',
    'B_pre_4_2',
    'B_post_X_5',
    'B_inv_6',
  ]);
});
