import type { TestFramework } from '../types.js';
import type { Framework } from './framework.js';
import { jest } from './jest.js';
import { mocha } from './mocha.js';
import { nodeTest } from './node-test.js';
import { vitest } from './vitest.js';

export const FRAMEWORKS: Readonly<Record<TestFramework, Framework>> = {
  vitest,
  jest,
  mocha,
  'node:test': nodeTest,
};
