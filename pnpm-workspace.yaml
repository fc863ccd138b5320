packages:
  - packages/*

verifyDepsBeforeRun: install
disallowWorkspaceCycles: true
ignoredBuiltDependencies:
  - esbuild
