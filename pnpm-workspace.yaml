packages:
  - shared
  - plugins/*
  - bench
  - test

catalog:
  "@modelcontextprotocol/client": 2.6.0
  zod: 4.6.7

# Lets `pnpm demo` and `pnpm test` work on a fresh clone.
verifyDepsBeforeRun: install

# Their install scripts only fetch or compile optional accelerators.
ignoredBuiltDependencies:
  - cpu-features
  - esbuild
  - protobufjs
  - ssh2
