import type { Environment } from '../types.js';

/** A runner that finds one of these takes itself for a worker of the runner above it. */
const SET_BY_AN_OUTER_RUNNER = /^(VITEST.*|NODE_TEST_(CONTEXT|WORKER_ID)|(JEST|MOCHA|TINYPOOL)_WORKER_ID)$/;

export function inheritedEnvironment(): Environment {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !SET_BY_AN_OUTER_RUNNER.test(name)));
}
