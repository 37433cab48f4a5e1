- id: isl-gate
  name: isl gate
  description: Judges what differs from HEAD, with the isl that the project has installed.
  entry: node_modules/.bin/isl gate --base HEAD
  language: system
  pass_filenames: false
  always_run: true
