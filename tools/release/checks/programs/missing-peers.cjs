// Prints what each subpath says when its library is not installed, to `require` and then to `import`.
const USES = {
  otel: () => {},
  zookeeper: () => {},
  'schema-registry': ({ SchemaRegistry }) => new SchemaRegistry({ url: 'http://localhost' }).avro('"string"'),
  kerberos: ({ kerberos }) => kerberos().authenticate({ host: 'localhost' }),
};

(async () => {
  const messages = [];
  for (const load of [require, (name) => import(name)]) {
    for (const [subpath, use] of Object.entries(USES)) {
      try {
        await use(await load(`xkafka/${subpath}`));
      } catch (error) {
        messages.push(error.message);
      }
    }
  }
  console.log(JSON.stringify(messages));
})();
