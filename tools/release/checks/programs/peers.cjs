// Prints which of a package's peers it can load.
const { createRequire } = require('node:module');

const manifest = require.resolve(`${process.argv[2]}/package.json`);
const peers = Object.keys(require(manifest).peerDependencies).map((name) => {
  try {
    return [name, Boolean(createRequire(manifest).resolve(name))];
  } catch {
    return [name, false];
  }
});
console.log(JSON.stringify(Object.fromEntries(peers)));
