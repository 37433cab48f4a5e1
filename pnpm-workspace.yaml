packages:
  - packages/*
  - apps/*
  - examples/*
  - tooling
ignoredBuiltDependencies:
  - "@parcel/watcher"
  - esbuild
  - "@tree-sitter-grammars/tree-sitter-zig"
  - tree-sitter-c
  - tree-sitter-go
  - tree-sitter-python
  - tree-sitter-rust
  - unrs-resolver
