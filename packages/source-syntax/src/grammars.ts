/** The package that each grammar's `.wasm` is copied from at build time. */
export const GRAMMARS = {
  c: 'tree-sitter-c',
  go: 'tree-sitter-go',
  python: 'tree-sitter-python',
  rust: 'tree-sitter-rust',
} as const;

export type Grammar = keyof typeof GRAMMARS;

/** It lies beside the built code. */
export const GRAMMAR_FOLDER = 'grammars';
