import { parseSpec } from '@isl-lang/isl-parser';
import { expect, it } from 'vitest';
import { Checker } from '../src/index.js';
import { compareWithRecord } from '../src/internal.js';
import { call } from './helpers.js';
import { answers } from './tables.js';

const ID = 'Do_post_success_1';
const WAIVER = { clause: ID, reason: 'agreed' };

function foldOf(body, results, options) {
  const checker = new Checker(parseSpec(`behavior Do { ${body} }`, { file: 'a.isl' }).spec, options);
  for (const result of results) checker.add(call({ result }));
  return checker.summary();
}

const claim = (status, held, violated, basis) => ({
  ...{ clauseId: ID, expression: 'E', reason: 'R', status, basis },
  calls: { held, violated, unknown: 0 },
});
const RECORDS = {
  nothing: undefined,
  proven: claim('proven', 1, 0, 'observed'),
  'proven twice': claim('proven', 2, 0, 'observed'),
  'proven by generated calls': claim('proven', 1, 0, 'generated'),
  'proven by a solver': claim('proven', 0, 0, 'smt'),
  'proven without counts': { ...claim('proven', 0, 0, 'observed'), calls: undefined },
  violated: claim('violated', 0, 1),
  'violated without a call': { ...claim('violated'), calls: undefined },
  unproven: claim('not_proven', 0, 0),
  skipped: claim('skipped', 0, 0),
};
const WRITTEN = 'post { result > 0 }';
const DERIVED = 'output { success: Int }';
const FOLDS = {
  holds: [WRITTEN, [1]],
  fails: [WRITTEN, [0]],
  'is unknown': [WRITTEN, [null]],
  'is not called': [WRITTEN, []],
  'is waived': [WRITTEN, [1]],
  'is redacted': [WRITTEN, ['[REDACTED]']],
  'is redacted and fails': [WRITTEN, ['[REDACTED]', 0]],
  'needs a function': ['post { hash(result) }', [1]],
  'needs a function that the project lacks': ['post { other(result) }', [1]],
  'runs out of time': [
    'post { all(result, x => id(x)) }',
    [Array(50).fill(true)],
    { timeoutPerClause: 0, functions: { id: (x) => x } },
  ],
  'is derived and holds': [DERIVED, [1]],
  'is derived and fails': [DERIVED, ['a']],
  'is derived and redacted': [DERIVED, ['[REDACTED]']],
  'is derived and not called': [DERIVED, []],
};

answers(
  'a record beside a second evaluation',
  (line) => {
    const [record, fold] = line.split(', and it ');
    const { clauses, warnings } = compareWithRecord([RECORDS[record] ?? []].flat(), foldOf(...FOLDS[fold]), {
      waivers: fold === 'is waived' ? [WAIVER] : [],
      functions: ['slug', 'hash'],
    });
    const parts = [
      ...clauses.map(({ status, reason }) => `${status}: ${reason}`),
      ...warnings.map(({ message }) => message),
    ];
    return parts.join('; ') || 'nothing to say';
  },
  `
  proven, and it holds → proven: the same for 1 clause
  proven, and it fails → violated: the bundle records proven (R), but its calls give violated (violated by 1 of 1 call)
  proven, and it is unknown → violated: the bundle records proven (R), but its calls give not_proven (ordering does not apply to null and a number (1 of 1 call))
  proven, and it is not called → violated: the bundle records proven (R), but its calls give not_proven (no call of Do was recorded)
  proven, and it is waived → violated: the bundle records proven (R), but its calls give skipped (waived: agreed)
  proven, and it is redacted → Do_post_success_1 is not re-checkable, since it needs a value that was redacted: result > 0
  proven, and it is redacted and fails → violated: the bundle records proven (R), but its calls give violated (violated by 1 of 2 calls)
  proven, and it needs a function → Do_post_success_1 is not re-checkable, since it needs the project's function 'hash': hash(result)
  proven, and it needs a function that the project lacks → violated: the bundle records proven (R), but its calls give not_proven ('other' is not a built-in function (1 of 1 call))
  proven, and it runs out of time → Do_post_success_1 is not re-checkable, since it ran out of time: all(result, x => id(x))
  proven, and it is derived and redacted → Do_post_success_1 is not re-checkable, since it needs a value that was redacted: result: Int
  proven, and it is derived and not called → violated: the bundle records proven (R), but its calls give nothing
  proven twice, and it holds → violated: the bundle records proven (R), but its calls give proven (held on 1 call)
  proven without counts, and it holds → violated: the bundle records proven (R), but its calls give proven (held on 1 call)
  proven by generated calls, and it holds → proven: the same for 1 clause
  proven by generated calls, and it is unknown → violated: the bundle records proven (R), but its calls give not_proven (ordering does not apply to null and a number (1 of 1 call))
  proven by a solver, and it is not called → Do_post_success_1 is not re-checkable, since its result does not rest on recorded calls: E
  proven by a solver, and it fails → violated: the bundle records proven (R), but its calls give violated (violated by 1 of 1 call)
  violated, and it fails → proven: the same for 1 clause
  violated, and it holds → violated: the bundle records violated (R), but its calls give proven (held on 1 call)
  violated, and it is unknown → violated: the bundle records violated (R), but its calls give not_proven (ordering does not apply to null and a number (1 of 1 call))
  violated, and it is redacted → Do_post_success_1 is not re-checkable, since it needs a value that was redacted: result > 0
  violated without a call, and it holds → Do_post_success_1 is not re-checkable, since its result does not rest on recorded calls: E
  unproven, and it holds → proven: the same for 1 clause
  unproven, and it fails → violated: the bundle records not_proven (R), but its calls give violated (violated by 1 of 1 call)
  unproven, and it is waived → violated: the bundle records not_proven (R), but its calls give skipped (waived: agreed)
  skipped, and it is waived → proven: the same for 1 clause
  skipped, and it holds → violated: the bundle records skipped (R), but its calls give proven (held on 1 call)
  skipped, and it is redacted → violated: the bundle records skipped (R), but its calls give not_proven (a value that it needs arrived redacted (1 of 1 call))
  skipped, and it is derived and redacted → Do_post_success_1 is not re-checkable, since it needs a value that was redacted: result: Int
  nothing, and it holds → violated: the bundle records nothing, but its calls give proven (held on 1 call)
  nothing, and it is redacted → violated: the bundle records nothing, but its calls give not_proven (a value that it needs arrived redacted (1 of 1 call))
  nothing, and it is derived and holds → nothing to say
  nothing, and it is derived and fails → violated: the bundle records nothing, but its calls give violated (violated by 1 of 1 call)
  nothing, and it is derived and not called → nothing to say
`,
);

const NONE = { waivers: [], functions: [] };
const SEAL = { type: 'seal', behavior: 'traces', basis: 'inspected' };

it('names the clause that disagrees, and then proves nothing', () => {
  const recorded = [RECORDS.proven, { ...RECORDS.proven, clauseId: `${ID}_2` }];
  expect(compareWithRecord(recorded, foldOf('post { result > 1; result > 0 }', [1]), NONE).clauses).toMatchObject([
    {
      ...SEAL,
      clauseId: `bundle_recheck_${ID}`,
      status: 'violated',
      expression: 'result > 1',
      sourceLocation: { line: 1 },
    },
  ]);
});

it('warns of decided clauses that the spec does not have', () => {
  const sourceLocation = { file: 'b.isl', line: 3, column: 1 };
  const recorded = [
    RECORDS.proven,
    { ...RECORDS.proven, clauseId: 'extra', sourceLocation },
    { ...RECORDS.unproven, clauseId: 'open' },
  ];
  expect(compareWithRecord(recorded, foldOf(WRITTEN, [1]), NONE)).toMatchObject({
    clauses: [
      {
        ...{ ...SEAL, clauseId: 'bundle_recheck', status: 'proven' },
        expression: 'evaluating the spec on the stored calls gives the recorded results',
        reason: 'the same for 1 clause; 1 not re-checkable',
      },
    ],
    warnings: [
      {
        code: 'not-recheckable',
        message: 'extra is not re-checkable, since it is no clause of the stored spec: E',
        location: sourceLocation,
      },
    ],
  });
});
