packages:
  - packages/*
  - apps/*
  - examples/*
  - tooling
ignoredBuiltDependencies:
  - "@parcel/watcher"
  - esbuild
  - tree-sitter-python
  - unrs-resolver
