packages:
  - packages/*
  - tools/*
  - examples

# A package's tests use the test kit and the embedded broker, which depend on that package. As devDependencies they would
# form cycles, so tests find them in the root's node_modules. tools/rules keeps sources to their declared dependencies.
publicHoistPattern:
  - "@x/*"

allowBuilds:
  esbuild: true
  # Only its tests need the addon, and .ci/build-kerberos compiles it for them.
  kerberos: false
  node: true
  protobufjs: false

permissions:
  arktype:
    skills: false
