import { Admin } from '@x/admin';
import { Producer } from '@x/producer';
import { serde, topic } from '@x/protocol';
import { Table } from '@x/table';
import { expect, range, test } from '@x/testkit/fixtures';

test('a listener that is added during a change hears only later ones', async ({
  cluster,
  createTopic,
  own,
}) => {
  const name = await createTopic({ partitions: 1 });
  const table = own(await Table.open({ cluster, topic: name }));
  const heard = [];
  const listenOnce = () => {
    const stop = table.onChange(({ key }) => {
      stop();
      if (heard.push(String(key)) < 5) listenOnce();
    });
  };
  listenOnce();
  await own(new Producer({ cluster })).sendMany(['a', 'b'].map((key) => ({ topic: name, key, value: '' })));
  await table.caughtUp();
  expect(heard).toEqual(['a', 'b']);
});

test('opening fails when the topic is deleted before its end is read', async ({
  cluster,
  createTopic,
  own,
}) => {
  const name = await createTopic({ partitions: 1 });
  // More than the table fetches ahead.
  const records = range(40).map(() => ({ topic: name, key: 'filler', value: Buffer.alloc(900_000) }));
  await own(new Producer({ cluster })).sendMany(records);
  const admin = own(new Admin({ cluster }));
  let deleted: Promise<unknown> | undefined;
  const deserialize = () => (deleted ??= admin.deleteTopics([name]));
  const opening = Table.open({ cluster, topic: topic(name, { value: { ...serde.string, deserialize } }) });
  await expect(opening).rejects.toMatchObject({ code: 'UNKNOWN_TOPIC_OR_PARTITION' });
});

test('`new Table` says to use Table.open', ({ cluster }) => {
  expect(() => new Table({ cluster, topic: 'users' })).toThrow('Table.open');
});
