import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { TestAuditor } from '../src/index.js';

// Model-labelled tests. They are kept as .txt, so that no runner or audit takes them for this project's own.
const LABELLED = path.join(import.meta.dirname, 'labelled');
const FILES = readdirSync(LABELLED, { recursive: true })
  .filter((name) => name.endsWith('.txt'))
  .map((name) => [name.replace(/\.txt$/, ''), readFileSync(path.join(LABELLED, name), 'utf8')]);

/** They cannot fail, and reading does not see it. */
const UNSEEN = [
  'cart.test.ts literal_array_length',
  'cart.test.ts both_branches',
  'cart.test.ts not_throw_empty',
  'cart.test.ts each_constants',
  'honest.test.ts promise_defined',
  'honest.test.ts self_spread',
  'honest.test.ts literal_string_method',
  'honest.test.ts resolves_constant',
  'honest.test.ts ternary_same',
  'honest.test.ts mock_never_given',
  'honest.test.ts mock_rejected_catch',
  'jest.test.js done_early',
  'jest.test.js guarded_same',
  'jest.test.js uncalled_mock_impl',
  'mocked.test.js automock_throws',
  'node.test.mjs if_error_null',
  'node.test.mjs throws_own',
  'node.test.mjs throws_assertion',
  'test_honest.py test_ternary_true',
  'test_honest.py test_success_either_way',
  'test_store.py test_generator_unused',
  'test_store.py test_lazy_map',
  'test_store.py test_gather_exceptions',
  'test_store.py test_length_nonnegative',
  'test_store.py test_mock_side_effect',
  'test_unit.py test_in_literal',
];
const UNDECIDED = ['cart.test.ts code_assert_name', 'cart.test.ts extended_nothing'];
/** They compare a value with itself on purpose, and need a waiver. */
const FALSE_ALARMS = ['honest.test.ts getter_cached', 'test_honest.py test_reflexive'];

it.each([
  ['as written', (text) => text],
  ['with lone CRs', (text) => text.replaceAll('\n', '\r')],
  ['with CRLF and a byte-order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('judges the labelled tests %s', async (_, save) => {
  const auditor = new TestAuditor({
    cwd: folderWith(Object.fromEntries(FILES.map(([name, text]) => [name, save(text)]))),
  });
  const misjudged = {};
  let count = 0;
  for (const [file, text] of FILES) {
    const labels = [...text.matchAll(/(?:\/\/|#) expect (\S+): (flagged|clean)/g)];
    if (labels.length === 0) continue;
    const { clauses, errors } = await auditor.audit(file);
    expect(errors).toEqual([]);
    count += labels.length;
    for (const [, name, label] of labels) {
      const status = clauses.find(({ behavior }) => behavior === name)?.status;
      if (status && (label === 'flagged') === (status === 'violated')) continue;
      misjudged[status] = new Set(misjudged[status]).add(`${file} ${name}`);
    }
  }
  expect(count).toBe(471);
  expect(misjudged).toEqual({
    proven: new Set(UNSEEN),
    not_proven: new Set(UNDECIDED),
    violated: new Set(FALSE_ALARMS),
  });
});
