import { setInterval as every } from 'node:timers/promises';
import { Cluster } from '@x/net';
import { Producer } from '@x/producer';
import { type Conversation, runChild } from '../child.ts';
import { Deliveries } from '../deliveries.ts';
import type { Job } from '../job.ts';
import { commandFor } from '../peers.ts';
import type { Contender, Kafka, Suite } from '../suite.ts';
import { BEST_READERS, templateFor, temporaryTopic, uniqueName } from '../workloads.ts';

/** Each partition gets a record this often, so no pause can be measured as shorter. */
const TICK_MS = 50;
/** From a member's end to the start of its replacement. */
const DOWN_MS = 1000;
const MEMBERS = 3;
const PROTOCOLS = [
  ['classic', 'classic'],
  ['consumer', 'KIP-848'],
] as const;

/** Feeds the topic while it replaces each member in turn, as soon as the group has settled after the last. */
async function restartAll(
  kafka: Kafka,
  producer: Producer,
  job: Job,
  deliveries: Deliveries,
  child: Conversation,
) {
  const { topic, partitions } = job;
  const { lines, say, signal } = child;
  let stopped = 0;
  lines.on('line', (line) => {
    const [, member, partition, number] = /^(\d+) (\d+):(\d+)$/.exec(line) ?? [];
    if (member) deliveries.add(member, Number(partition), Number(number), performance.now());
    else if (line === 'stopped') stopped++;
  });

  let sent = 0;
  async function feedUntil(isDone: () => boolean) {
    for await (const _ of every(TICK_MS, undefined, { signal })) {
      if (isDone()) return;
      const number = sent++;
      await producer.sendMany(
        Array.from({ length: partitions }, (_, toPartition) => ({
          topic,
          toPartition,
          key: `${toPartition}:${number}`,
          value: 'x',
        })),
      );
    }
  }

  const members = Array.from({ length: MEMBERS }, (_, index) => String(index));
  async function settle() {
    await feedUntil(() => deliveries.isSettled(members, 1));
    // A member may just have lost a partition, so all must also deliver a record that is sent from now on.
    const count = sent + 1;
    await feedUntil(() => deliveries.isSettled(members, count));
  }

  for (const member of members) say(`start ${member}`);
  await settle();
  // Some clients fall back to the classic protocol without a word.
  const [group] = await kafka.admin.describeGroups([job.group]);
  if (group?.type !== job.protocol) throw new Error(`Its group is of the type ${group?.type}.`);

  deliveries.startMeasuring();
  for (let index = 0; index < MEMBERS; index++) {
    say(`stop ${members[index]}`);
    await feedUntil(() => stopped > index);
    const due = performance.now() + DOWN_MS;
    await feedUntil(() => performance.now() >= due);
    members[index] = String(MEMBERS + index);
    say(`start ${members[index]}`);
    await settle();
  }
  say('end');
}

export const suite: Suite = {
  about: 'The longest pause of a partition in a rolling restart of three members, under each group protocol',
  async *cases(bench) {
    const kafka = await bench.kafka();
    const template = await templateFor(bench, kafka, 'members', { count: 1 });
    await using cluster = new Cluster({ brokers: kafka.brokers });
    await using producer = new Producer({ cluster });
    const contenders = PROTOCOLS.flatMap(([protocol, label]) =>
      BEST_READERS.filter(([client]) => protocol === 'classic' || client !== 'kafkajs').map(
        ([client, api]): Contender => ({
          name: `${client} ${label}`,
          client,
          async run() {
            await using topic = await temporaryTopic(kafka, template.partitions);
            const job = { ...template, api, protocol, topic: topic.name, group: uniqueName() };
            const deliveries = new Deliveries(job.partitions);
            await runChild(await commandFor(client), job, {
              deadlineMs: 90_000,
              converse: (child) => restartAll(kafka, producer, job, deliveries, child),
            });
            return {
              [`pause ms, ${label}`]: deliveries.longestPauseMs,
              'records repeated': deliveries.repeated,
            };
          },
        }),
      ),
    );
    yield { title: 'Rolling restart', contenders, together: true };
  },
};
