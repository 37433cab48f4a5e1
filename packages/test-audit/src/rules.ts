/** Why a test cannot fail, by its stable code: what was found, and what to do. */
export const RULES = {
  'no-assertion': ['it has no assertion', 'assert what the code should have done'],
  'unreachable-assertion': ['its assertion is never reached', 'remove what leaves the test before it'],
  'uncalled-assertion': ['its assertion is in a function that is never called', 'call that function'],
  'swallowed-assertion': [
    'the failure of its assertion is caught and dropped',
    'move the assertion out, or throw the error again',
  ],
  'unawaited-assertion': ['nothing waits for its assertion', 'await or return the promise'],
  'constant-assertion': ['its assertion holds whatever the code does', 'assert something that the code computes'],
  'self-comparison': ['its assertion compares a value with itself', 'compare it with what it should be'],
  'missing-matcher': ['its assertion is never completed', 'call a matcher on it'],
  'bare-comparison': ['its comparison is computed and dropped', 'assert it'],
  'asserted-tuple': [
    'it asserts a tuple, which is always true',
    'remove the brackets around the condition and the message',
  ],
  'always-equal': ['it compares with an object that is equal to everything', 'compare with the expected value'],
  'process-exit': ['it ends the process, so that no failure is reported', 'remove the exit'],
  'mock-only': [
    'it asserts only on the mock that it called itself',
    'call the real code, and mock only what that depends on',
  ],
} as const satisfies Record<string, readonly [found: string, advice: string]>;

export type Rule = keyof typeof RULES;
