// Preloaded into the process of each test file. It does not import node:test, which would start the harness.
import { createHook, executionAsyncResource } from 'node:async_hooks';
import { isMainThread } from 'node:worker_threads';
import { BRIEFING_VARIABLE, EXIT_MESSAGE } from '../protocol.js';
import { type Channel, CURRENT_TEST, openChannel } from './channel.js';

/** The async resource in which node:test runs a test, a suite or a hook. */
interface TestResource {
  name?: string;
  parent?: TestResource | null;
  endTime?: unknown;
}

function titlesOf(test: TestResource): string[] {
  return test.parent ? [...titlesOf(test.parent), String(test.name)] : [];
}

/** Follows async context, so concurrent tests each see their own name and no hook is added to any test. */
function publishCurrentTest(): void {
  const owners = new WeakMap<object, TestResource>();
  createHook({
    init(_id: number, type: string, _trigger: number, resource: object): void {
      const owner = type === 'Test' ? resource : owners.get(executionAsyncResource());
      if (owner) owners.set(resource, owner);
    },
  }).enable();
  Object.defineProperty(globalThis, CURRENT_TEST, {
    configurable: true,
    get(): string | undefined {
      const test = owners.get(executionAsyncResource());
      // What outlives its test, such as a shared server, is working for some other test.
      if (!test || test.endTime || test.constructor.name !== 'Test') return undefined;
      return titlesOf(test).join(' > ') || undefined;
    },
  });
}

/** True inside an `exit` listener, unless Node itself is exiting, as it does for `--test-force-exit`. */
function isExitCalledByUser(): boolean {
  Object.assign(Error, { stackTraceLimit: 50, prepareStackTrace: undefined });
  const frames = new Error().stack?.split('\n') ?? [];
  const exit = frames.findIndex((frame) => frame.includes('node:internal/process/per_thread'));
  return exit >= 0 && !frames[exit + 1]?.includes('node:internal/test_runner/');
}

/** node:test counts a file that exits with 0 as passed, whatever it had yet to run or report. */
function reportEarlyExit({ send }: Channel): void {
  const file = process.argv[1];
  send({ type: 'file', file: file ?? '' });
  process.on('exit', (code) => {
    if (code === 0 && isExitCalledByUser()) send({ type: 'test', status: 'failed', file, message: EXIT_MESSAGE });
  });
}

if (isMainThread && process.env.NODE_TEST_CONTEXT && process.env[BRIEFING_VARIABLE]) {
  reportEarlyExit(openChannel());
  publishCurrentTest();
  // Processes that a test forks inherit the preload, and may exit as they like.
  delete process.env[BRIEFING_VARIABLE];
}
