import path from 'node:path';
import type { Solver, SolverOptions } from '@isl-lang/smt-bridge';
import { withCache } from '@isl-lang/smt-bridge/internal';
import type { ResolvedProveConfig } from '../config/schema.js';

type Settings = Pick<ResolvedProveConfig, 'cwd' | 'cache' | 'recheckCache' | 'require' | 'proofBundle'>;

const FOLDER = '.isl/cache';

/** Anyone can write to the cache, so its word is not taken where others will rely on the result. */
export function cachedSolver(solver: Solver, of: SolverOptions, settings: Settings): Solver {
  const { cwd, cache, recheckCache, require, proofBundle } = settings;
  const isInCi = !/^(?:|0|false)$/i.test(process.env.CI ?? '');
  const recheck = recheckCache || isInCi || require !== undefined || proofBundle !== undefined;
  return cache ? withCache(solver, { folder: path.join(cwd, FOLDER), of, recheck }) : solver;
}
