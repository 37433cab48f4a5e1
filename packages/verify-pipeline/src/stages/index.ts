import type { Stage } from '../stage.js';
import { invariantChecker, postconditionEvaluator, traceCollector } from './clauses.js';
import { codeProver } from './code-prover.js';
import { generator } from './generator.js';
import { proofBundle } from './proof-bundle.js';
import { seal } from './seal.js';
import { setup } from './setup.js';
import { smtChecker } from './smt-checker.js';
import { testAudit } from './test-audit.js';
import { testRunner } from './test-runner.js';

export const defaultStages: readonly Stage[] = Object.freeze([
  setup,
  seal,
  testRunner,
  testAudit,
  generator,
  traceCollector,
  postconditionEvaluator,
  invariantChecker,
  codeProver,
  smtChecker,
  proofBundle,
]);
