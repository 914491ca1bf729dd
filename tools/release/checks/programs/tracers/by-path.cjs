// Hooks the files that Instana and New Relic hook, in the way that they do, and prints what the hooks saw.
const Module = require('node:module');

const seen = [];
const noting = (name, original) => (argument) => {
  seen.push(name);
  return original(argument);
};

const HOOKS = {
  '/kafkajs/src/producer/messageProducer.js': (create) => (parts) => {
    const made = create(parts);
    return Object.assign(made, {
      send: noting('send', made.send),
      sendBatch: noting('sendBatch', made.sendBatch),
    });
  },
  '/kafkajs/src/consumer/runner.js': (Runner) =>
    new Proxy(Runner, {
      construct(_target, [options]) {
        const handler = options.eachMessage ? 'eachMessage' : 'eachBatch';
        options[handler] = noting(handler, options[handler]);
        return new Runner(options);
      },
    }),
  '/kafkajs/src/index.js': (Client) =>
    new Proxy(Client, {
      construct(_target, [config]) {
        seen.push(`new ${Client.name}`);
        return new Client(config);
      },
    }),
};

const load = Module._load;
Module._load = (request, parent, ...rest) => {
  const exported = load(request, parent, ...rest);
  const file = Module._resolveFilename(request, parent);
  const path = Object.keys(HOOKS).find((each) => file.endsWith(`/node_modules${each}`));
  return path ? HOOKS[path](exported) : exported;
};

require('./traffic.cjs')(require('kafkajs'), (_name, work) => work()).then(() =>
  fetch(`${process.env.COLLECTOR}/spans`, {
    method: 'POST',
    body: JSON.stringify(seen.map((name, id) => ({ id, name, links: [], facts: {} }))),
  }),
);
