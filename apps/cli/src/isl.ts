#!/usr/bin/env node
import { CommanderError } from 'commander';
import { createProgram } from './program.js';

// A reader that stops early, such as `head`, must not turn the verdict into a crash.
process.stdout.on('error', (error: NodeJS.ErrnoException): void => {
  if (error.code !== 'EPIPE') process.exitCode = 1;
});

// Only a finished command may say that all is well.
process.exitCode = 1;
try {
  await createProgram().parseAsync();
} catch (thrown) {
  if (thrown instanceof CommanderError && thrown.exitCode === 0) process.exitCode = 0;
  else await (await import('./failure.js')).reportFailure(thrown, process.argv.slice(2));
}
