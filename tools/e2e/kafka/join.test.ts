import { Producer } from '@x/producer';
import { serde, topic } from '@x/protocol';
import { SchemaRegistry } from '@x/schema-registry';
import { expect, range, test, uniqueName, until } from '@x/testkit/fixtures';
import { RegistryStandIn } from '@x/testkit/fixtures/registry';

const EXAMPLE = new URL('../../../examples/join.ts', import.meta.url);
const ORDER = {
  type: 'record',
  name: 'Order',
  fields: Object.entries({ id: 'long', user: 'string', cents: 'int' }).map(([name, type]) => ({
    name,
    type,
  })),
};
const COUNT = 3_000;
const idOf = (index: number) => 2n ** 60n + BigInt(index);
/** Every 50th order is of a user who has been deleted. */
const userOf = (index: number) => (index % 50 === 49 ? 'gone' : `user-${index % 7}`);

test('the join writes each order once, though it is killed in a transaction and between two', async ({
  requires,
  own,
  cluster,
  createTopic,
  runNode,
  kcat,
}) => {
  await requires('static-membership');
  const shop = uniqueName('shop');
  const [orders, users, invoices, unmatched] = await Promise.all([
    createTopic({ name: `${shop}.orders`, partitions: 2 }),
    createTopic({ name: `${shop}.users`, partitions: 2, configs: { 'cleanup.policy': 'compact' } }),
    createTopic({ name: `${shop}.invoices` }),
    createTopic({ name: `${shop}.unmatched` }),
  ]);
  const server = own(await RegistryStandIn.start());
  for (const name of [orders, unmatched]) server.add(`${name}-value`, ORDER);
  const typedOrders = topic(orders, { value: own(new SchemaRegistry({ url: server.url })).avro(ORDER) });
  const producer = own(new Producer({ cluster, value: serde.json() }));
  const signUp = (user: string) => ({ topic: users, key: user, value: { email: `${user}@example.com` } });
  const orderOf = (index: number, user = userOf(index)) => ({
    topic: typedOrders,
    key: String(index),
    value: { id: idOf(index), user, cents: index },
  });
  await producer.sendMany([...range(50).map(userOf).map(signUp), { topic: users, key: 'gone', value: null }]);
  await producer.sendMany(range(COUNT).map((index) => orderOf(index)));

  const start = () => runNode(EXAMPLE, { args: [shop, '1', server.url] });
  const read = async (name: string, format: string, isolation = 'read_committed') => {
    const text = await kcat([
      '-C',
      '-t',
      name,
      '-e',
      '-q',
      '-f',
      `${format}\n`,
      '-X',
      `isolation.level=${isolation}`,
    ]);
    return String(text).split('\n').filter(Boolean);
  };

  // The registry leaves the first unmatched order waiting, which holds the transaction open with invoices in it.
  server.fault = ({ url }) => Boolean(url?.includes(unmatched));
  const first = start();
  await until(() => server.requests.some((request) => request.includes(unmatched)));
  await until(
    async () => (await read(invoices, '%k', 'read_uncommitted')).length > (await read(invoices, '%k')).length,
  );
  await first.kill();
  server.fault = undefined;

  const second = start();
  await second.waitFor('committed');
  await second.kill();

  const last = start();
  const joined = range(COUNT).filter((index) => userOf(index) !== 'gone');
  await until(async () => (await read(invoices, '%k')).length >= joined.length);
  await producer.send(signUp('new'));
  await producer.send(orderOf(COUNT, 'new'));
  await until(async () => (await read(invoices, '%k')).includes(String(COUNT)));
  await until(async () => (await read(unmatched, '%k')).length >= COUNT - joined.length);
  expect(await last.stop()).toMatchObject({ code: 0 });

  const invoiceOf = (index: number, user = userOf(index)) =>
    `{"id":${idOf(index)},"user":"${user}","cents":${index},"email":"${user}@example.com"}`;
  const expected = [...joined.map((index) => invoiceOf(index)), invoiceOf(COUNT, 'new')];
  expect((await read(invoices, '%s')).sort()).toEqual(expected.sort());
  expect((await read(unmatched, '%k')).map(Number).sort((a, b) => a - b)).toEqual(
    range(COUNT).filter((index) => userOf(index) === 'gone'),
  );
  expect((await read(invoices, '%k', 'read_uncommitted')).length).toBeGreaterThan(expected.length);
});
