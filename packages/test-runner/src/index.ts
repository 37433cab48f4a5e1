export { detectFramework } from './project/detect.js';
export { runTests } from './run-tests.js';
export { type RunTestsOptions, TEST_FRAMEWORKS, type TestFramework, type TestResult, type TestRun } from './types.js';
