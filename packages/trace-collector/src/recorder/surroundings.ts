interface TestGlobals {
  [key: symbol]: unknown;
  __vitest_worker__?: { current?: { type?: string; name?: string; fullTestName?: string } };
}

interface JestMatchers {
  state?: { currentTestName?: string; currentConcurrentTestName?: () => string | undefined };
}

export function currentTestName(): string | undefined {
  const globals = globalThis as TestGlobals;
  const announced = globals[Symbol.for('isl.currentTest')];
  if (typeof announced === 'string') return announced;
  const task = globals.__vitest_worker__?.current;
  if (task) return task.type === 'test' ? (task.fullTestName ?? task.name) : undefined;
  const jest = (globals[Symbol.for('$$jest-matchers-object')] as JestMatchers | undefined)?.state;
  return jest?.currentConcurrentTestName?.() ?? jest?.currentTestName;
}

/** The time that the code under test sees, fake or real. */
export function currentTime(): string | undefined {
  const now = Date.now as (() => number) & { getMockImplementation?: () => (() => number) | undefined };
  try {
    // Calling a spy would count as a call, and use up a value that the test has queued for its own code.
    const read = now.getMockImplementation ? now.getMockImplementation() : () => Date.now();
    return (read ? new Date(read()) : new Date()).toISOString();
  } catch {
    return undefined;
  }
}
