packages:
  - packages/*
  - apps/*
  - examples/*
  - tooling
ignoredBuiltDependencies:
  - "@parcel/watcher"
  - esbuild
  - unrs-resolver
