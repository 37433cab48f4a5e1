// Loaded by `--require` into Mocha and its parallel workers. A reporter would see neither the file list,
// nor a file that fails to load, nor the moment a test starts in a worker.
import type { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import path from 'node:path';
import { EXIT_MESSAGE } from '../protocol.js';
import { filesOfShard } from '../shard.js';
import { CURRENT_TEST, describeThrown, openChannel } from './channel.js';

interface Runnable {
  file?: string;
  titlePath(): string[];
}
interface Runner extends EventEmitter {
  unhandled?: unknown;
  isParallelMode?(): boolean;
}
interface Mocha {
  files: string[];
  options: { file?: string[]; isWorker?: boolean };
  suite: EventEmitter & { suites: Runnable[]; tests: Runnable[]; eachTest(visit: (test: Runnable) => void): void };
  loadFilesAsync(...args: unknown[]): Promise<void>;
  run(...args: unknown[]): Runner;
}

const { packageFolder = '', files: selected, shard, send } = openChannel();
const exported = createRequire(path.join(packageFolder, 'package.json'))(packageFolder);
const prototype: Mocha = (exported.default ?? exported).prototype;
const { loadFilesAsync, run } = prototype;

/** Set while a run is under way, so that a Mocha that the tests themselves start is left alone. */
let running = false;
let current: Runnable | undefined;

function nameOf(test: Runnable): string {
  return test.titlePath().join(' > ');
}

function setCurrent(test?: Runnable): void {
  current = test;
  Object.defineProperty(globalThis, CURRENT_TEST, { value: test && nameOf(test), configurable: true, writable: true });
}

function narrow(mocha: Mocha): void {
  if (!selected || mocha.options.isWorker) return;
  const wanted = new Set([...selected, ...(mocha.options.file ?? []).map((file) => path.resolve(file))]);
  mocha.files = [...new Set(mocha.files)].filter((file) => wanted.has(file));
}

/** Every file is loaded, since any may add root hooks; only the tests of other shards are dropped. */
function keepOwnShard(mocha: Mocha): void {
  if (!shard || mocha.options.isWorker) return;
  const { suite } = mocha;
  const own = new Set<string | undefined>(filesOfShard(mocha.files, shard));
  const others = new Set<string | undefined>(mocha.files.filter((file) => !own.has(file)));
  // What belongs to no file at all falls to the first shard.
  const isOwn = ({ file }: Runnable): boolean => own.has(file) || (shard.index === 1 && !others.has(file));
  for (const file of others) send({ type: 'file', file: file as string });
  mocha.files = mocha.files.filter((file) => own.has(file));
  suite.suites = suite.suites.filter(isOwn);
  suite.tests = suite.tests.filter(isOwn);
}

/** Goes by the tests defined, not the tests run, so a file that `--grep` passes over is not hollow. */
function reportFiles(mocha: Mocha): void {
  const withTests = new Set<string | undefined>();
  mocha.suite.eachTest((test) => withTests.add(test.file));
  for (const file of mocha.files) send({ type: 'file', file, hollow: !withTests.has(file) });
}

function reportResults(runner: EventEmitter): void {
  runner.on('pass', (test: Runnable) => send({ type: 'test', status: 'passed', name: nameOf(test), file: test.file }));
  runner.on('pending', (test: Runnable) =>
    send({ type: 'test', status: 'skipped', name: nameOf(test), file: test.file }),
  );
  runner.on('fail', (test: Runnable, error?: { file?: string }) => {
    const file = test.file ?? error?.file;
    send({ type: 'test', status: 'failed', name: nameOf(test), file, message: describeThrown(error) });
  });
  runner.once('end', () => send({ type: 'end' }));
  process.on('exit', () => {
    if (current)
      send({ type: 'test', status: 'failed', name: nameOf(current), file: current.file, message: EXIT_MESSAGE });
  });
}

/** Mocha 12 swallows a rejection that nobody handles, on which Node alone would crash. */
function reportRejections(runner: Runner): void {
  const reported = new WeakSet<object>();
  const listener = (reason: unknown, promise: object): void => {
    const others = process.listeners('unhandledRejection').filter((other) => other !== listener);
    if (reported.has(promise) || others.some((other) => other !== runner.unhandled)) return;
    reported.add(promise);
    send({ type: 'test', status: 'failed', name: 'unhandled rejection', message: describeThrown(reason) });
  };
  process.on('unhandledRejection', listener);
}

prototype.loadFilesAsync = async function (this: Mocha, ...args: unknown[]): Promise<void> {
  // A worker's load errors reach the main process as failures.
  if (running || this.options.isWorker) return loadFilesAsync.apply(this, args);
  narrow(this);
  let loading: string | undefined;
  this.suite.on('pre-require', (_context: unknown, file: string) => {
    loading = file;
  });
  try {
    await loadFilesAsync.apply(this, args);
  } catch (thrown) {
    send({ type: 'test', status: 'failed', file: loading, message: describeThrown(thrown) });
    throw thrown;
  }
};

prototype.run = function (this: Mocha, ...args: unknown[]): Runner {
  if (running) return run.apply(this, args);
  running = true;
  narrow(this);
  keepOwnShard(this);
  const runner = run.apply(this, args);
  if (!runner.isParallelMode?.()) {
    runner.once('start', () => reportFiles(this));
    reportRejections(runner);
    runner.on('test', setCurrent);
    for (const event of ['test end', 'suite end']) runner.on(event, () => setCurrent());
  }
  if (!this.options.isWorker) reportResults(runner);
  runner.prependOnceListener('end', () => {
    running = false;
    setCurrent();
  });
  return runner;
};
