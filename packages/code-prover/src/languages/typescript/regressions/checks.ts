import type { TestFramework } from '@isl-lang/test-runner';
import type { Helper } from './helpers.js';

/** How a test framework spells its assertions. */
export interface Checks {
  is(actual: string, wanted: string): string;
  isNot(actual: string, unwanted: string): string;
  equals(actual: string, wanted: string): string;
  returns(call: string): string;
  /** In what `equals` wants: any value but null and undefined. */
  anything(): string;
  /** In what `equals` wants: an object with at least these fields. */
  having(fields: string): string;
}

const WITH_EXPECT: Checks = {
  is: (actual: string, wanted: string): string => `expect(${actual}).toBe(${wanted});`,
  isNot: (actual: string, unwanted: string): string => `expect(${actual}).not.toBe(${unwanted});`,
  equals: (actual: string, wanted: string): string => `expect(${actual}).toEqual(${wanted});`,
  returns: (call: string): string => `expect(() => ${call}).not.toThrow();`,
  anything: (): string => 'expect.anything()',
  having: (fields: string): string => `expect.objectContaining(${fields})`,
};

export function checksFor(framework: TestFramework, use: (helper: Helper) => string): Checks {
  if (framework === 'vitest' || framework === 'jest') return WITH_EXPECT;
  return {
    is: (actual: string, wanted: string): string => `assert.strictEqual(${actual}, ${wanted});`,
    isNot: (actual: string, unwanted: string): string => `assert.notStrictEqual(${actual}, ${unwanted});`,
    equals: (actual: string, wanted: string): string =>
      `${/\b(?:anything|having)\(/.test(wanted) ? use('assertLike') : 'assert.deepStrictEqual'}(${actual}, ${wanted});`,
    returns: (call: string): string => `assert.doesNotThrow(() => ${call});`,
    anything: (): string => 'anything()',
    having: (fields: string): string => `having(${fields})`,
  };
}
