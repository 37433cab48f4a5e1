export const LIMITS = {
  /** Characters in one spec file. */
  fileLength: 5_000_000,
  /** Brackets, blocks, prefix operators or type aliases inside one another. */
  nesting: 100,
  /** Operators and member accesses in one clause. */
  operators: 1000,
  /** Files that one spec may reach through its imports. */
  files: 1000,
  /** Syntax errors reported for one file. */
  errors: 100,
} as const;
