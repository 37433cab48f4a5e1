import type { TestFramework } from '@isl-lang/test-runner';

/** How one framework spells the parts of a test file. */
export interface Dialect {
  /** The module of its functions, unless they are globals. */
  module?: string;
  before: string;
  /** The hook that makes the calls, which may take longer than a test is allowed. */
  hook: string[];
  todo: string;
}

const LIMIT_MS = '300_000';

export const DIALECTS: Record<TestFramework, Dialect> = {
  vitest: {
    module: 'vitest',
    before: 'beforeAll',
    hook: [`beforeAll(() => spec.run(), ${LIMIT_MS});`],
    todo: 'it.todo',
  },
  jest: { before: 'beforeAll', hook: [`beforeAll(() => spec.run(), ${LIMIT_MS});`], todo: 'it.todo' },
  mocha: {
    before: 'before',
    hook: ['before(function () {', `  this.timeout(${LIMIT_MS});`, '  return spec.run();', '});'],
    todo: 'it',
  },
  'node:test': {
    module: 'node:test',
    before: 'before',
    hook: [`before(() => spec.run(), { timeout: ${LIMIT_MS} });`],
    todo: 'it.todo',
  },
};
