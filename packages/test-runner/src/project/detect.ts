import { existsSync } from 'node:fs';
import path from 'node:path';
import { isError } from '../config-error.js';
import { FRAMEWORKS } from '../frameworks/index.js';
import { TEST_FRAMEWORKS, type TestFramework } from '../types.js';
import { type Manifest, readManifest } from './manifest.js';
import { commandsIn } from './shell-words.js';
import { callIn } from './test-script.js';

/** The framework that the nearest package.json calls in its `test` script, or else depends on. */
export function detectFramework(cwd: string): TestFramework | undefined {
  const manifest = existsSync(cwd) ? readManifest(path.resolve(cwd)) : undefined;
  return !manifest || isError(manifest) ? undefined : frameworkOf(manifest);
}

export function frameworkOf({ testScript, dependencies }: Manifest): TestFramework | undefined {
  const called = commandsIn(testScript).flatMap((words) =>
    TEST_FRAMEWORKS.filter((name) => callIn(words, FRAMEWORKS[name])),
  );
  return called[0] ?? TEST_FRAMEWORKS.find((name) => dependencies.includes(FRAMEWORKS[name].packageName ?? ''));
}
