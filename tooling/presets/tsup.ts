import type { Options } from 'tsup';

export function library(overrides: Options = {}): Options {
  return {
    entry: ['src/index.ts'],
    format: ['esm'],
    target: 'node20',
    dts: true,
    clean: true,
    removeNodeProtocol: false,
    ...overrides,
  };
}
