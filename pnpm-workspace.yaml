packages:
  - packages/*
  - apps/*
  - examples/*
  - tooling
ignoredBuiltDependencies:
  - "@parcel/watcher"
  - esbuild
  - tree-sitter-c
  - tree-sitter-go
  - tree-sitter-python
  - tree-sitter-rust
  - unrs-resolver
