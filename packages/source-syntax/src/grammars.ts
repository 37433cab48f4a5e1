/** The package that each grammar's `.wasm` is copied from at build time. */
export const GRAMMARS = {
  python: 'tree-sitter-python',
} as const;

export type Grammar = keyof typeof GRAMMARS;

/** It lies beside the built code. */
export const GRAMMAR_FOLDER = 'grammars';
