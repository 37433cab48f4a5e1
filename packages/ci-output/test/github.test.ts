import { buildResult, createError } from '@isl-lang/evidence';
import { expect, it } from 'vitest';
import { readCommands } from '../../../tooling/support/readers.js';
import { formatGitHubOutput, formatHumanOutput, generateCIOutput } from '../src/index.js';
import { clause, HELD, holding, MIXED, many } from './sample.js';

const commands = (parts, options) => readCommands(formatGitHubOutput(buildResult(parts), options));

it('annotates the verdict and each finding, and then prints the human form', () => {
  const text = formatGitHubOutput(MIXED);
  expect(text.replace(formatHumanOutput(MIXED), '')).toMatchInlineSnapshot(`
    "::error title=isl::FAILED: 1 clause violated%0A1 held on the recorded calls
    ::error title=trace_error,file=traces/a.jsonl,line=2,col=1::trace_error: this line is not JSON%0Arecord it again
    ::error title=Transfer%2C on success,file=bank.isl,line=31,col=7::Transfer, on success: violated by 1 of 12 calls%0Aresult.moved == amount%0Aleft 44, right 45, with amount = 10, in test "moves money twice"
    ::warning title=Transfer%2C on REFUSED,file=bank.isl,line=34,col=7::Transfer, on REFUSED: no recorded call ended this way%0Aresult.moved == amount%0Aadd a test in which Transfer fails with REFUSED
    ::warning title=unchecked-blocks::unchecked-blocks: not checked: temporal
    ::notice title=Transfer%2C on success,file=bank.isl,line=36,col=7::Transfer, on success: waived: load-tested%0Ais fast
    "
  `);
  expect(text.endsWith(formatHumanOutput(MIXED))).toBe(true);
});

it('takes the CI output in place of the result, also after a trip through JSON', () => {
  const output = JSON.parse(JSON.stringify(generateCIOutput(MIXED)));
  expect(formatGitHubOutput(output)).toBe(formatGitHubOutput(MIXED));
  expect(formatHumanOutput(output)).toBe(formatHumanOutput(MIXED));
});

it("gives paths from the repository, in GitHub's escapes", () => {
  const clauses = [clause(3, 'violated', { sourceLocation: { file: 'a,b:100%.isl', line: 3, column: 2 } })];
  const text = formatGitHubOutput(buildResult({ clauses }), { repositoryPath: (file) => `apps/${file}` });
  expect(text).toContain(',file=apps/a%2Cb%3A100%25.isl,line=3,col=2::');
});

it('shows the basis of a pass', () => {
  expect(commands({ clauses: [HELD, clause(2, 'proven', { basis: 'proved' })] })).toMatchObject([
    {
      name: 'notice',
      message:
        'PROVEN: 2 clauses held\n1 held on the recorded calls, 1 proved for all inputs\n0 of 1 proof re-checked in full',
    },
  ]);
});

it('stays within ten of each level, lets no kind crowd out another, and counts the rest', () => {
  const errors = Array.from({ length: 30 }, (_, index) => createError('test_failure', `test ${index} failed`));
  const all = commands({ clauses: [...many(30, 'violated'), ...many(30, 'not_proven')], errors });
  const titles = all.filter(({ name }) => name === 'error').map(({ properties }) => properties.title);
  expect(titles).toHaveLength(10);
  expect(new Set(titles)).toEqual(new Set(['isl', 'test_failure', 'Transfer, on success']));
  expect(all.filter(({ name }) => name === 'warning')).toHaveLength(10);
  expect(all[0].message).toContain('71 more findings did not fit');
});

it('bounds titles and messages', () => {
  const all = readCommands(formatGitHubOutput(holding(`${'x'.repeat(5000)}\n`.repeat(30))));
  expect(Math.max(...all.map(({ message }) => message.length))).toBe(4096);
  expect(Math.max(...all.map(({ properties }) => properties.title.length))).toBe(255);
});
