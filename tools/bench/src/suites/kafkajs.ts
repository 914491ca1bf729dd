import type { Suite } from '../suite.ts';
import { type Entrants, reading, writing } from '../workloads.ts';

const onBoth = (api: string): Entrants => [
  ['adapter', api],
  ['kafkajs', api],
];

export const suite: Suite = {
  about: 'One KafkaJS program with 100-byte records, on KafkaJS and on the adapter',
  byDefault: true,
  async *cases(bench) {
    const workload = { count: bench.brief ? 1_000_000 : 2_000_000 };
    yield await writing(bench, 'KafkaJS API: send, 1,000 a call', workload, onBoth('arrays'));
    if (!bench.brief) yield await writing(bench, 'KafkaJS API: send, one a call', workload, onBoth('send'));
    for (const api of bench.brief ? ['eachMessage'] : ['eachMessage', 'eachBatch'])
      yield* reading(bench, `KafkaJS API: ${api}`, workload, onBoth(api));
  },
};
