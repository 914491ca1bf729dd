import type { Suite } from '../suite.ts';
import { type Entrants, PEER_READERS, READERS, reading, XKAFKA_READERS } from '../workloads.ts';

// Confluent's `eachBatch` is behind its `callback` in every figure, so the other suites leave it out.
const ALL: Entrants = [...READERS, ['confluent', 'eachBatch']];

export const suite: Suite = {
  about: '100-byte records, through each way to read them',
  byDefault: true,
  cases: (bench) =>
    reading(
      bench,
      'Consume 100 B',
      { count: 2_000_000, countForConfluent: 400_000 },
      bench.brief ? [...XKAFKA_READERS, ...PEER_READERS] : ALL,
    ),
};
