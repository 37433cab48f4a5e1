import { defineConfig } from 'vitest/config';

export default defineConfig({ test: { include: ['{test,buggy}/*.test.ts'], silent: 'passed-only' } });
