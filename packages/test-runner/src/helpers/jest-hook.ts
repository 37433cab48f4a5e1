// Preloaded into Jest and its workers, because every flag that reaches these parts would replace a user's setting.
import { createRequire } from 'node:module';
import path from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { BRIEFING_VARIABLE, EXIT_MESSAGE, ONLY_MESSAGE } from '../protocol.js';
import { type Channel, openChannel } from './channel.js';

interface TestEnvironment {
  handleTestEvent?(event: { name: string }, state: { hasFocusedTests: boolean }): unknown;
}
type RunFile = (
  ...args: [global: unknown, config: unknown, environment: TestEnvironment, runtime: unknown, file: string]
) => Promise<unknown>;

interface SearchSource {
  _testPathCases?: { stat: string; isMatch(file: string): boolean }[];
  getTestPaths(config: { projects: string[] }, ...rest: unknown[]): unknown;
}

const isWorker = process.send !== undefined || !isMainThread;

/** The `require` of a package that Jest depends on, reached through the packages between them. */
function requireOf({ packageFolder = '' }: Channel, ...chain: string[]): NodeJS.Require {
  const start = createRequire(path.join(packageFolder, 'package.json'));
  return chain.reduce((from, name) => createRequire(from.resolve(name)), start);
}

/** Even by path, Jest runs only what testMatch or testRegex accept, and a flag for one clashes with the other. */
function acceptForcedFiles(channel: Channel): void {
  const forced = new Set(channel.forced);
  const prototype: SearchSource = requireOf(channel, 'jest-cli')('@jest/core').SearchSource.prototype;
  const { getTestPaths } = prototype;
  prototype.getTestPaths = function (this: SearchSource, config, ...rest): unknown {
    // Among several projects, only those settings say which one a file belongs to.
    for (const check of config.projects.length > 1 ? [] : (this._testPathCases ?? [])) {
      const { stat, isMatch } = check;
      if (stat === 'testMatch' || stat === 'testRegex') check.isMatch = (file) => forced.has(file) || isMatch(file);
    }
    return getTestPaths.call(this, config, ...rest);
  };
}

/** Jest's results cannot tell `.only` from `.skip`; only jest-circus knows. */
function watchCircus(channel: Channel): void {
  const { send } = channel;
  const load = requireOf(channel, 'jest-cli', 'jest-config');
  const entry = load.resolve('jest-circus/runner');
  const exported: RunFile & { default?: RunFile } = load(entry);
  const runFile = exported.default ?? exported;
  let running: string | undefined;

  const watched: RunFile = async (...args) => {
    const [, , environment, , file] = args;
    const handleTestEvent = environment.handleTestEvent?.bind(environment);
    environment.handleTestEvent = (event, state): unknown => {
      if (event.name === 'run_start' && state.hasFocusedTests) {
        send({ type: 'test', status: 'failed', file, message: ONLY_MESSAGE });
      }
      return handleTestEvent?.(event, state);
    };
    running = file;
    try {
      return await runFile(...args);
    } finally {
      running = undefined;
    }
  };
  Object.assign(load.cache[entry] ?? {}, { exports: watched });

  // Jest reports a worker's death itself.
  if (isWorker) return;
  process.on('exit', () => {
    if (running) send({ type: 'test', status: 'failed', file: running, message: EXIT_MESSAGE });
  });
}

// A process that a test forks inherits the preload, but perhaps not the environment.
if (process.env[BRIEFING_VARIABLE]) {
  const channel = openChannel();
  watchCircus(channel);
  if (channel.forced?.length && !isWorker) acceptForcedFiles(channel);
}
